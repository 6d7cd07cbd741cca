// Written by tests/released-api/freeze.py. It is compiled, and never run or edited.
const _: &[u8] = cutcard::api::DESCRIPTORS;
const _: () = { struct Mine<Own, Class>(Own, Class); impl<Own: , Class: cutcard::cards::HandClass> cutcard::cards::HandRank for Mine<Own, Class> where Self: Copy + std::fmt::Debug + Ord + Send + Sync + 'static, Own: Send + Sync + 'static, Class: Send + Sync + 'static { type Class = Class; const CARDS: usize = panic!(); fn of(_: cutcard::cards::CardSet) -> Self { panic!() } fn class(self: Self) -> <Self as cutcard::cards::HandRank>::Class { panic!() } } };
const _: () = { struct Mine<Own, Output>(Own, Output); impl<Own: , Output: > cutcard::games::Visitor for Mine<Own, Output> where Self: , Own: Send + Sync + 'static, Output: Send + Sync + 'static { type Output = Output; fn visit<G: cutcard::games::Game>(self: Self, _: &G) -> <Self as cutcard::games::Visitor>::Output { panic!() } } };
const _: () = { struct Mine<Own, Rank, Side>(Own, Rank, Side); impl<Own: , Rank: cutcard::cards::HandRank, Side: Copy + PartialEq + std::fmt::Display + Send + Sync + 'static> cutcard::games::poker::Variant for Mine<Own, Rank, Side> where Self: serde::de::DeserializeOwned + Send + Sync + 'static, Own: Send + Sync + 'static, Rank: Send + Sync + 'static, Side: Send + Sync + 'static { const NAME: &'static str = panic!(); const RULESET: &'static str = panic!(); const LAYOUT: cutcard::games::poker::Layout = panic!(); const RAISE: cutcard::games::poker::Action = panic!(); const SIDES: &'static [<Self as cutcard::games::poker::Variant>::Side] = panic!(); type Rank = Rank; type Side = Side; fn validate(self: &Self) -> Result<(), cutcard::games::Illegal> { panic!() } fn raise(self: &Self) -> u32 { panic!() } fn qualifying(self: &Self) -> <Self as cutcard::games::poker::Variant>::Rank { panic!() } fn pay_ante(self: &Self, _: cutcard::money::Amount, _: cutcard::games::poker::Class<Self>, _: cutcard::games::poker::Showdown) -> cutcard::games::Payout { panic!() } fn pay_side(self: &Self, _: <Self as cutcard::games::poker::Variant>::Side, _: cutcard::money::Amount, _: &cutcard::games::poker::Deal, _: bool) -> cutcard::games::Payout { panic!() } fn most_won_on(self: &Self, _: <Self as cutcard::games::poker::Variant>::Side, _: cutcard::money::Amount) -> cutcard::money::Amount { panic!() } fn outcome(_: cutcard::api::PokerOutcome) -> cutcard::api::outcome::Game { panic!() } } };
const _: () = { struct Mine<Own, Spot, Action, Round>(Own, Spot, Action, Round); impl<Own: , Spot: Copy + PartialEq + std::fmt::Display + Send + Sync, Action: Clone + PartialEq + std::fmt::Display + Send, Round: Clone + Send + Sync> cutcard::games::Game for Mine<Own, Spot, Action, Round> where Self: serde::de::DeserializeOwned + Send + Sync + 'static, Own: Send + Sync + 'static, Spot: Send + Sync + 'static, Action: Send + Sync + 'static, Round: Send + Sync + 'static { const NAME: &'static str = panic!(); const ENGINE: u32 = panic!(); const RULESETS: &'static [&'static str] = panic!(); type Spot = Spot; type Action = Action; type Round = Round; fn validate(self: &Self) -> Result<(), cutcard::games::Illegal> { panic!() } fn seating(self: &Self) -> cutcard::games::Seating { panic!() } fn shoe(self: &Self) -> Option<cutcard::cards::ShoeRule> { panic!() } fn takes(self: &Self, _: cutcard::money::Currency) -> bool { panic!() } fn spots(self: &Self) -> Vec<<Self as cutcard::games::Game>::Spot> { panic!() } fn spot(self: &Self, _: &str) -> Result<<Self as cutcard::games::Game>::Spot, cutcard::games::Illegal> { panic!() } fn limited(self: &Self, _: <Self as cutcard::games::Game>::Spot) -> cutcard::games::Limited { panic!() } fn chips(self: &Self, _: <Self as cutcard::games::Game>::Spot) -> Vec<(<Self as cutcard::games::Game>::Spot, u32)> { panic!() } fn backs(self: &Self, _: <Self as cutcard::games::Game>::Spot) -> bool { panic!() } fn most_won(self: &Self, _: <Self as cutcard::games::Game>::Spot, _: cutcard::money::Amount, _: cutcard::money::Currency) -> cutcard::money::Amount { panic!() } fn most_won_in_round(self: &Self, _: cutcard::money::Currency) -> Option<cutcard::money::Amount> { panic!() } fn results(self: &Self) -> usize { panic!() } fn returned_on(self: &Self, _: usize, _: <Self as cutcard::games::Game>::Spot, _: cutcard::money::Amount) -> cutcard::money::Amount { panic!() } fn admit(self: &Self, _: &[cutcard::games::Bet<<Self as cutcard::games::Game>::Spot>]) -> Result<(), cutcard::games::Illegal> { panic!() } fn sells(self: &Self) -> bool { panic!() } fn sale(self: &Self, _: &cutcard::games::Bet<<Self as cutcard::games::Game>::Spot>, _: &mut impl cutcard::games::Chance) -> Option<cutcard::api::outcome::Game> { panic!() } fn start(self: &Self, _: &mut cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: &mut impl cutcard::games::Chance) -> <Self as cutcard::games::Game>::Round { panic!() } fn restart(self: &Self, _: &mut <Self as cutcard::games::Game>::Round, _: &mut cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: &mut impl cutcard::games::Chance) { panic!() } fn waiting(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &mut Vec<cutcard::games::Seat>) { panic!() } fn action(self: &Self, _: &str) -> Result<<Self as cutcard::games::Game>::Action, cutcard::games::Illegal> { panic!() } fn legal(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: cutcard::games::Seat) -> Vec<cutcard::games::Offer<Self>> { panic!() } fn at_any_time(self: &Self) -> Option<<Self as cutcard::games::Game>::Action> { panic!() } fn check(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: cutcard::games::Seat, _: &<Self as cutcard::games::Game>::Action) -> Result<cutcard::games::Price<<Self as cutcard::games::Game>::Spot>, cutcard::games::Illegal> { panic!() } fn on_timeout(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: cutcard::games::Seat, _: &mut impl cutcard::games::Chance) -> <Self as cutcard::games::Game>::Action { panic!() } fn act(self: &Self, _: &mut <Self as cutcard::games::Game>::Round, _: &mut cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: cutcard::games::Seat, _: <Self as cutcard::games::Game>::Action, _: &mut impl cutcard::games::Chance) { panic!() } fn disguise_spot(self: &Self, _: <Self as cutcard::games::Game>::Spot) -> Option<String> { panic!() } fn disguise_action(self: &Self, _: &<Self as cutcard::games::Game>::Action) -> Option<String> { panic!() } fn view(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: Option<cutcard::games::Seat>) -> cutcard::api::outcome::Game { panic!() } fn view_so_far(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: Option<cutcard::games::Seat>, _: usize) -> Option<cutcard::api::outcome::Game> { panic!() } } };
const _: () = { struct Mine<Own, Spot, Action, Round>(Own, Spot, Action, Round); impl<Own: , Spot: Copy + PartialEq + std::fmt::Display + Send + Sync, Action: Clone + PartialEq + std::fmt::Display + Send, Round: Clone + Send + Sync> cutcard::games::Game for Mine<Own, Spot, Action, Round> where Self: serde::de::DeserializeOwned + Send + Sync + 'static, Own: Send + Sync + 'static, Spot: Send + Sync + 'static, Action: Send + Sync + 'static, Round: Send + Sync + 'static { const NAME: &'static str = panic!(); const RULESETS: &'static [&'static str] = panic!(); type Spot = Spot; type Action = Action; type Round = Round; fn validate(self: &Self) -> Result<(), cutcard::games::Illegal> { panic!() } fn spots(self: &Self) -> Vec<<Self as cutcard::games::Game>::Spot> { panic!() } fn spot(self: &Self, _: &str) -> Result<<Self as cutcard::games::Game>::Spot, cutcard::games::Illegal> { panic!() } fn most_won(self: &Self, _: <Self as cutcard::games::Game>::Spot, _: cutcard::money::Amount, _: cutcard::money::Currency) -> cutcard::money::Amount { panic!() } fn start(self: &Self, _: &mut cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: &mut impl cutcard::games::Chance) -> <Self as cutcard::games::Game>::Round { panic!() } fn view(self: &Self, _: &<Self as cutcard::games::Game>::Round, _: &cutcard::games::Felt<<Self as cutcard::games::Game>::Spot>, _: Option<cutcard::games::Seat>) -> cutcard::api::outcome::Game { panic!() } } };
const _: () = { struct Mine<Own>(Own); impl<Own: > cutcard::cards::HandClass for Mine<Own> where Self: Copy + std::fmt::Debug + Ord + Send + Sync + 'static, Own: Send + Sync + 'static { const ALL: &'static [Self] = panic!(); fn index(self: Self) -> usize { panic!() } fn name(self: Self) -> &'static str { panic!() } } };
const _: () = { struct Mine<Own>(Own); impl<Own: > cutcard::games::Chance for Mine<Own> where Self: , Own: Send + Sync + 'static { fn below(self: &mut Self, _: u32, _: cutcard::games::Faces<'_>) -> u32 { panic!() } fn pick(self: &mut Self, _: &[u32], _: cutcard::games::Faces<'_>) -> usize { panic!() } fn take(self: &mut Self, _: &mut [u8], _: cutcard::games::Faces<'_>) -> usize { panic!() } fn on<T>(self: &mut Self, _: cutcard::fair::Purpose<cutcard::games::BetNo>, _: impl FnOnce(&mut Self) -> T) -> T { panic!() } fn physical<T>(self: &mut Self, _: cutcard::games::Physical<'_>, _: impl FnOnce(&mut Self) -> T) -> T { panic!() } fn is_live(self: &Self) -> bool { panic!() } fn longest_run(self: &Self) -> usize { panic!() } fn card(self: &mut Self, _: &mut cutcard::cards::Shoe) -> cutcard::cards::Card { panic!() } fn die(self: &mut Self) -> u8 { panic!() } } };
const _: () = { struct Mine<Own>(Own); impl<Own: > cutcard::games::Chance for Mine<Own> where Self: , Own: Send + Sync + 'static { fn below(self: &mut Self, _: u32, _: cutcard::games::Faces<'_>) -> u32 { panic!() } fn pick(self: &mut Self, _: &[u32], _: cutcard::games::Faces<'_>) -> usize { panic!() } fn take(self: &mut Self, _: &mut [u8], _: cutcard::games::Faces<'_>) -> usize { panic!() } } };
const _: () = { use cutcard::cards::BragClass as E; assert!(E::HighCard as i128 == 0 && E::Pair as i128 == 1 && E::Flush as i128 == 2 && E::Run as i128 == 3 && E::RunningFlush as i128 == 4 && E::Prial as i128 == 5) };
const _: () = { use cutcard::cards::PokerClass as E; assert!(E::HighCard as i128 == 0 && E::Pair as i128 == 1 && E::TwoPair as i128 == 2 && E::ThreeOfAKind as i128 == 3 && E::Straight as i128 == 4 && E::Flush as i128 == 5 && E::FullHouse as i128 == 6 && E::FourOfAKind as i128 == 7 && E::StraightFlush as i128 == 8 && E::RoyalFlush as i128 == 9) };
const _: () = { use cutcard::cards::Rank as E; assert!(E::Two as i128 == 0 && E::Three as i128 == 1 && E::Four as i128 == 2 && E::Five as i128 == 3 && E::Six as i128 == 4 && E::Seven as i128 == 5 && E::Eight as i128 == 6 && E::Nine as i128 == 7 && E::Ten as i128 == 8 && E::Jack as i128 == 9 && E::Queen as i128 == 10 && E::King as i128 == 11 && E::Ace as i128 == 12) };
const _: () = { use cutcard::cards::Suit as E; assert!(E::Clubs as i128 == 0 && E::Diamonds as i128 == 1 && E::Hearts as i128 == 2 && E::Spades as i128 == 3) };
const _: () = { use cutcard::games::poker::BragSide as E; assert!(E::PairPlus as i128 == 0 && E::PokerPlus as i128 == 1) };
const _: () = { use cutcard::games::poker::Showdown as E; assert!(E::Unqualified as i128 == 0 && E::Won as i128 == 1 && E::Tied as i128 == 2 && E::Lost as i128 == 3) };
const _: () = { use cutcard::games::wonderland::Bonus as E; assert!(E::CardSoldiers as i128 == 0 && E::Caterpillar as i128 == 1 && E::Respin as i128 == 2) };
const _: () = { use cutcard::games::wonderland::Die as E; assert!(E::Red as i128 == 0 && E::White as i128 == 1) };
const _: cutcard::games::Line = cutcard::games::blackjack::EMPTY_SEAT;
const _: cutcard::games::Payout = cutcard::games::poker::FOLDED;
const _: u32 = cutcard::money::MAX_PLACES;
const _: usize = cutcard::games::big_draw::BOXES;
const _: usize = cutcard::games::big_draw::PRIZES;
const fn _1(a: &'static str) -> cutcard::games::Line { <cutcard::games::Line>::named(a) }
const fn _2(a: &'static str, b: u32) -> cutcard::games::Line { <cutcard::games::Line>::numbered(a, b) }
const fn _3(a: cutcard::cards::Card) -> cutcard::cards::Rank { <cutcard::cards::Card>::rank(a) }
const fn _4(a: cutcard::cards::Card) -> cutcard::cards::Suit { <cutcard::cards::Card>::suit(a) }
const fn _5(a: cutcard::cards::Card) -> usize { <cutcard::cards::Card>::index(a) }
const fn _6(a: cutcard::cards::CardSet) -> usize { <cutcard::cards::CardSet>::count(a) }
const fn _7(a: cutcard::cards::CardSet, b: cutcard::cards::Card) -> bool { <cutcard::cards::CardSet>::contains(a, b) }
const fn _8(a: cutcard::cards::CardSet, b: cutcard::cards::Card) -> cutcard::cards::CardSet { <cutcard::cards::CardSet>::with(a, b) }
const fn _9(a: cutcard::cards::CardSet, b: cutcard::cards::CardSet) -> bool { <cutcard::cards::CardSet>::meets(a, b) }
const fn _10(a: cutcard::cards::CardSet, b: cutcard::cards::Suit) -> u32 { <cutcard::cards::CardSet>::ranks_in(a, b) }
const fn _11(a: cutcard::cards::Rank) -> u8 { <cutcard::cards::Rank>::ace_low(a) }
const fn _12(a: cutcard::cards::Rank, b: cutcard::cards::Suit) -> cutcard::cards::Card { <cutcard::cards::Card>::new(a, b) }
const fn _13(a: cutcard::games::Line, b: cutcard::money::Amount) -> cutcard::games::Payout { <cutcard::games::Line>::returning(a, b) }
const fn _14(a: u32) -> cutcard::money::Odds { <cutcard::money::Odds>::to_one(a) }
const fn _15(a: usize) -> cutcard::cards::Card { <cutcard::cards::Card>::at(a) }
fn _16() -> &'static [cutcard::games::Ruleset] { <cutcard::games::Ruleset>::built_in() }
fn _17() -> [cutcard::cards::Rank; 13] { <cutcard::cards::Rank>::ALL }
fn _18() -> [cutcard::cards::Suit; 4] { <cutcard::cards::Suit>::ALL }
fn _19() -> [cutcard::games::poker::Showdown; 4] { <cutcard::games::poker::Showdown>::ALL }
fn _20() -> [cutcard::games::wonderland::Bonus; 3] { <cutcard::games::wonderland::Bonus>::ALL }
fn _21() -> cutcard::cards::CardSet { <cutcard::cards::CardSet>::EMPTY }
fn _22() -> cutcard::games::Line { <cutcard::games::Line>::LOSE }
fn _23() -> cutcard::money::Amount { <cutcard::money::Amount>::ZERO }
fn _24() -> cutcard::money::Currency { <cutcard::money::Currency>::gel() }
fn _25() -> impl Iterator<Item = (&'static str, cutcard::fair::Digest)> { cutcard::sources::checksums() }
fn _26() -> impl Iterator<Item = cutcard::cards::Card> + Clone { <cutcard::cards::Card>::all() }
fn _27(a: &[u8]) -> Option<cutcard::text::NotText> { cutcard::text::signature(a) }
fn _28(a: &[u8]) -> Result<(), cutcard::text::NotText> { cutcard::text::check(a) }
fn _29(a: &[u8], b: u64, c: &[cutcard::fair::Digest], d: u64, e: cutcard::fair::Digest) -> bool { cutcard::log::is_included(a, b, c, d, e) }
fn _30(a: &cutcard::api::Event) -> serde_json::Value { <cutcard::api::Event>::to_json(a) }
fn _31(a: &cutcard::api::Outcome) -> serde_json::Value { <cutcard::api::Outcome>::to_json(a) }
fn _32(a: &cutcard::approved::Approved) -> Option<cutcard::fair::Digest> { <cutcard::approved::Approved>::service(a) }
fn _33(a: &cutcard::approved::Approved, b: &[u8]) -> bool { <cutcard::approved::Approved>::allows_service(a, b) }
fn _34(a: &cutcard::approved::Approved, b: &cutcard::games::Ruleset) -> bool { <cutcard::approved::Approved>::allows(a, b) }
fn _35(a: &cutcard::audit::Proof) -> String { <cutcard::audit::Proof>::title(a) }
fn _36(a: &cutcard::audit::Proof) -> String { <cutcard::audit::Proof>::to_json(a) }
fn _37(a: &cutcard::audit::Proof, b: &cutcard::audit::Kept) -> Result<cutcard::audit::Verification, cutcard::audit::BadProof> { <cutcard::audit::Proof>::verify(a, b) }
fn _38(a: &cutcard::audit::Receipt, b: &cutcard::log::VerifierKey) -> Result<(), cutcard::log::BadNote> { <cutcard::audit::Receipt>::check(a, b) }
fn _39(a: &cutcard::audit::Report) -> String { <cutcard::audit::Report>::to_keep(a) }
fn _40(a: &cutcard::audit::Scenario) -> Result<cutcard::audit::Settled, cutcard::audit::BadScenario> { <cutcard::audit::Scenario>::settle(a) }
fn _41(a: &cutcard::audit::Verification) -> Option<&'static str> { <cutcard::audit::Verification>::assurance_in_words(a) }
fn _42(a: &cutcard::audit::Verification) -> bool { <cutcard::audit::Verification>::holds(a) }
fn _43(a: &cutcard::cards::Shoe) -> [u8; 52] { <cutcard::cards::Shoe>::counts(a) }
fn _44(a: &cutcard::cards::Shoe) -> u32 { <cutcard::cards::Shoe>::left(a) }
fn _45(a: &cutcard::fair::Key) -> cutcard::fair::Stream { <cutcard::fair::Key>::stream(a) }
fn _46(a: &cutcard::fair::Keys, b: cutcard::fair::Purpose) -> cutcard::fair::Key { <cutcard::fair::Keys>::key(a, b) }
fn _47(a: &cutcard::fair::Terms<'_>, b: &cutcard::fair::Seed) -> cutcard::fair::Digest { <cutcard::fair::Terms<'_>>::commit(a, b) }
fn _48(a: &cutcard::games::Ruleset) -> Vec<String> { <cutcard::games::Ruleset>::spots(a) }
fn _49(a: &cutcard::games::Ruleset) -> bool { <cutcard::games::Ruleset>::is_built_in(a) }
fn _50(a: &cutcard::games::Ruleset) -> cutcard::fair::Digest { <cutcard::games::Ruleset>::hash(a) }
fn _51(a: &cutcard::games::Ruleset) -> cutcard::games::Seating { <cutcard::games::Ruleset>::seating(a) }
fn _52(a: &cutcard::games::Ruleset) -> std::collections::BTreeMap<String, String> { <cutcard::games::Ruleset>::certified_returns(a) }
fn _53(a: &cutcard::games::Ruleset, b: &std::collections::BTreeMap<String, String>) -> Result<cutcard::games::Ruleset, cutcard::games::BadRuleset> { <cutcard::games::Ruleset>::with_options(a, b) }
fn _54(a: &cutcard::games::Ruleset, b: &str) -> bool { <cutcard::games::Ruleset>::backs(a, b) }
fn _55(a: &cutcard::games::Turn) -> bool { <cutcard::games::Turn>::is_over(a) }
fn _56(a: &cutcard::games::big_draw::BigDraw) -> [cutcard::money::Odds; 16] { <cutcard::games::big_draw::BigDraw>::prize_multiples(a) }
fn _57(a: &cutcard::games::big_draw::BigDraw) -> usize { <cutcard::games::big_draw::BigDraw>::balls(a) }
fn _58(a: &cutcard::games::big_draw::BigDraw) -> usize { <cutcard::games::big_draw::BigDraw>::batches(a) }
fn _59(a: &cutcard::games::big_draw::BigDraw, b: cutcard::money::Amount) -> [cutcard::money::Amount; 16] { <cutcard::games::big_draw::BigDraw>::prizes(a, b) }
fn _60(a: &cutcard::games::big_draw::BigDraw, b: cutcard::money::Amount, c: u16) -> cutcard::games::Payout { <cutcard::games::big_draw::BigDraw>::pay_card(a, b, c) }
fn _61(a: &cutcard::games::big_draw::BigDraw, b: usize) -> u32 { <cutcard::games::big_draw::BigDraw>::multiplier(a, b) }
fn _62(a: &cutcard::games::big_draw::BigDraw, b: usize) -> usize { <cutcard::games::big_draw::BigDraw>::balls_after(a, b) }
fn _63(a: &cutcard::games::big_draw::BigDraw, b: usize, c: usize, d: cutcard::money::Amount) -> Option<cutcard::money::Amount> { <cutcard::games::big_draw::BigDraw>::price(a, b, c, d) }
fn _64(a: &cutcard::games::big_draw::Round) -> usize { <cutcard::games::big_draw::Round>::batches(a) }
fn _65(a: &cutcard::games::big_draw::Ticket) -> usize { <cutcard::games::big_draw::Ticket>::opened(a) }
fn _66(a: &cutcard::games::blackjack::Blackjack) -> bool { <cutcard::games::blackjack::Blackjack>::doubles_after_split(a) }
fn _67(a: &cutcard::games::blackjack::Blackjack) -> bool { <cutcard::games::blackjack::Blackjack>::takes_surrender(a) }
fn _68(a: &cutcard::games::blackjack::Blackjack, b: cutcard::games::blackjack::Spot, c: cutcard::money::Amount, d: [cutcard::cards::Card; 3]) -> Option<cutcard::games::Payout> { <cutcard::games::blackjack::Blackjack>::pay_on_deal(a, b, c, d) }
fn _69(a: &cutcard::games::blackjack::Blackjack, b: cutcard::games::blackjack::Total) -> bool { <cutcard::games::blackjack::Blackjack>::dealer_draws(a, b) }
fn _70(a: &cutcard::games::blackjack::Blackjack, b: cutcard::games::blackjack::Total) -> cutcard::games::blackjack::Action { <cutcard::games::blackjack::Blackjack>::default_on(a, b) }
fn _71(a: &cutcard::games::blackjack::Blackjack, b: cutcard::money::Amount, c: Option<usize>, d: bool) -> cutcard::games::Payout { <cutcard::games::blackjack::Blackjack>::pay_buster(a, b, c, d) }
fn _72(a: &cutcard::games::blackjack::Blackjack, b: cutcard::money::Amount, c: bool) -> cutcard::games::Payout { <cutcard::games::blackjack::Blackjack>::pay_insurance(a, b, c) }
fn _73(a: &cutcard::games::blackjack::Blackjack, b: cutcard::money::Amount, c: cutcard::games::blackjack::Standing) -> cutcard::games::Payout { <cutcard::games::blackjack::Blackjack>::pay_surrender(a, b, c) }
fn _74(a: &cutcard::games::blackjack::Blackjack, b: cutcard::money::Amount, c: impl IntoIterator<Item = (cutcard::games::blackjack::Standing, bool)>, d: cutcard::games::blackjack::Standing) -> cutcard::games::Payout { <cutcard::games::blackjack::Blackjack>::pay_main(a, b, c, d) }
fn _75(a: &cutcard::games::blackjack::Blackjack, b: u8) -> bool { <cutcard::games::blackjack::Blackjack>::peeks_under(a, b) }
fn _76(a: &cutcard::games::blackjack::Crowd) -> cutcard::cards::Card { <cutcard::games::blackjack::Crowd>::up_card(a) }
fn _77(a: &cutcard::games::blackjack::Hand) -> bool { <cutcard::games::blackjack::Hand>::is_split(a) }
fn _78(a: &cutcard::games::blackjack::Hand) -> cutcard::games::blackjack::Total { <cutcard::games::blackjack::Hand>::total(a) }
fn _79(a: &cutcard::games::blackjack::Round) -> cutcard::cards::Card { <cutcard::games::blackjack::Round>::up_card(a) }
fn _80(a: &cutcard::games::matches::Match<cutcard::games::backgammon::Backgammon>, b: &cutcard::games::backgammon::Position, c: [u8; 2]) -> Result<Vec<(String, cutcard::games::backgammon::Position)>, cutcard::games::Illegal> { <cutcard::games::matches::Match<cutcard::games::backgammon::Backgammon>>::plays(a, b, c) }
fn _81(a: &cutcard::games::matches::Rake, b: cutcard::money::Amount, c: cutcard::money::Currency) -> cutcard::money::Amount { <cutcard::games::matches::Rake>::on(a, b, c) }
fn _82(a: &cutcard::games::poker::Deal, b: cutcard::games::poker::Layout) -> cutcard::games::poker::Deal { <cutcard::games::poker::Deal>::face_up(a, b) }
fn _83(a: &cutcard::games::roulette::Roulette) -> impl Iterator<Item = cutcard::games::roulette::Pocket> + use<> { <cutcard::games::roulette::Roulette>::pockets(a) }
fn _84(a: &cutcard::games::roulette::Roulette, b: cutcard::games::roulette::Spot, c: cutcard::money::Amount, d: cutcard::games::roulette::Pocket, e: Option<u8>, f: Option<u32>) -> cutcard::games::Payout { <cutcard::games::roulette::Roulette>::pay(a, b, c, d, e, f) }
fn _85(a: &cutcard::games::sic_bo::SicBo, b: cutcard::games::sic_bo::Spot, c: cutcard::money::Amount, d: [u8; 3], e: u32) -> cutcard::games::Payout { <cutcard::games::sic_bo::SicBo>::pay(a, b, c, d, e) }
fn _86(a: &cutcard::games::wonderland::Grid, b: &[u8]) -> Option<u32> { <cutcard::games::wonderland::Grid>::award(a, b) }
fn _87(a: &cutcard::games::wonderland::Mystery) -> [u32; 3] { <cutcard::games::wonderland::Mystery>::weights(a) }
fn _88(a: &cutcard::games::wonderland::Mystery, b: u32, c: u32) -> u32 { <cutcard::games::wonderland::Mystery>::raised(a, b, c) }
fn _89(a: &cutcard::games::wonderland::Wonderland, b: cutcard::money::Currency) -> cutcard::money::Amount { <cutcard::games::wonderland::Wonderland>::win_cap(a, b) }
fn _90(a: &cutcard::ledger::Totals, b: &cutcard::ledger::Totals) -> Result<cutcard::ledger::Totals, cutcard::ledger::BadSum> { <cutcard::ledger::Totals>::plus(a, b) }
fn _91(a: &cutcard::log::Checkpoint) -> cutcard::fair::Digest { <cutcard::log::Checkpoint>::root(a) }
fn _92(a: &cutcard::log::Checkpoint) -> u64 { <cutcard::log::Checkpoint>::size(a) }
fn _93(a: &cutcard::log::Checkpoint, b: &cutcard::log::VerifierKey) -> Result<(), cutcard::log::BadNote> { <cutcard::log::Checkpoint>::check(a, b) }
fn _94(a: &cutcard::log::Witnesses, b: &[cutcard::log::Cosigned], c: u64) -> Option<cutcard::log::Vouched> { <cutcard::log::Witnesses>::vouched(a, b, c) }
fn _95(a: &cutcard::log::Witnesses, b: &cutcard::log::Checkpoint) -> Result<Vec<cutcard::log::Cosigned>, cutcard::log::BadNote> { <cutcard::log::Witnesses>::cosigned(a, b) }
fn _96(a: &cutcard::money::ByCurrency, b: cutcard::money::Currency) -> Option<cutcard::money::Amount> { <cutcard::money::ByCurrency>::get(a, b) }
fn _97(a: &mut cutcard::approved::Approved, b: &cutcard::games::Ruleset) { <cutcard::approved::Approved>::add(a, b) }
fn _98(a: &mut cutcard::approved::Approved, b: &cutcard::games::Ruleset) { <cutcard::approved::Approved>::add_with_any_options(a, b) }
fn _99(a: &mut cutcard::fair::Stream) -> u32 { <cutcard::fair::Stream>::word(a) }
fn _100(a: &mut cutcard::fair::Stream, b: &mut [u8]) -> usize { <cutcard::fair::Stream>::take(a, b) }
fn _101(a: &mut cutcard::fair::Stream, b: u32) -> u32 { <cutcard::fair::Stream>::below(a, b) }
fn _102(a: &mut cutcard::ledger::Ledger, b: &cutcard::api::Event) -> Result<(), cutcard::ledger::BadSum> { <cutcard::ledger::Ledger>::count(a, b) }
fn _103(a: &mut cutcard::ledger::Ledger, b: &str, c: &str, d: &cutcard::ledger::Totals) -> Result<(), cutcard::ledger::BadSum> { <cutcard::ledger::Ledger>::add(a, b, c, d) }
fn _104(a: &mut cutcard::ledger::Ledger, b: cutcard::ledger::Posting<'_>) -> Result<(), cutcard::ledger::BadSum> { <cutcard::ledger::Ledger>::post(a, b) }
fn _105(a: &str) -> Option<cutcard::games::Ruleset> { <cutcard::games::Ruleset>::named(a) }
fn _106(a: &str, b: &str) -> cutcard::fair::BetTag { <cutcard::fair::BetTag>::new(a, b) }
fn _107(a: &str, b: Option<u32>) -> Result<cutcard::money::Currency, cutcard::money::Error> { <cutcard::money::Currency>::new(a, b) }
fn _108(a: &str, b: bool) -> Option<&'static str> { cutcard::lowest_preset_stake(a, b) }
fn _109(a: (u64, cutcard::fair::Digest), b: (u64, cutcard::fair::Digest), c: &[cutcard::fair::Digest]) -> bool { cutcard::log::is_consistent(a, b, c) }
fn _110(a: Option<cutcard::fair::Digest>) -> cutcard::approved::Approved { <cutcard::approved::Approved>::new(a) }
fn _111(a: cutcard::cards::Card) -> u8 { cutcard::games::blackjack::value(a) }
fn _112(a: cutcard::cards::CardSet) -> impl Iterator<Item = cutcard::cards::Card> + Clone { <cutcard::cards::CardSet>::cards(a) }
fn _113(a: cutcard::cards::CardSet, b: usize, c: impl FnMut(cutcard::cards::CardSet)) { <cutcard::cards::CardSet>::each_apart(a, b, c) }
fn _114(a: cutcard::cards::ShoeRule) -> bool { <cutcard::cards::ShoeRule>::is_always_fresh(a) }
fn _115(a: cutcard::cards::ShoeRule) -> cutcard::cards::Shoe { <cutcard::cards::ShoeRule>::full(a) }
fn _116(a: cutcard::cards::ShoeRule, b: &cutcard::cards::Shoe) -> bool { <cutcard::cards::ShoeRule>::refills(a, b) }
fn _117(a: cutcard::games::Faces<'_>, b: usize) -> String { <cutcard::games::Faces<'_>>::spell(a, b) }
fn _118(a: cutcard::games::Ruleset, b: cutcard::audit::Draws, c: cutcard::money::Currency) -> cutcard::audit::Scenario { <cutcard::audit::Scenario>::new(a, b, c) }
fn _119(a: cutcard::games::Seat) -> usize { <cutcard::games::Seat>::index(a) }
fn _120(a: cutcard::games::blackjack::Total) -> bool { <cutcard::games::blackjack::Total>::is_soft(a) }
fn _121(a: cutcard::games::blackjack::Total) -> u8 { <cutcard::games::blackjack::Total>::points(a) }
fn _122(a: cutcard::games::blackjack::Total, b: u8) -> cutcard::games::blackjack::Total { <cutcard::games::blackjack::Total>::plus(a, b) }
fn _123(a: cutcard::games::poker::Layout, b: impl FnMut() -> cutcard::cards::Card) -> cutcard::games::poker::Deal { <cutcard::games::poker::Deal>::new(a, b) }
fn _124(a: cutcard::games::wonderland::Prize, b: cutcard::games::wonderland::Spot, c: cutcard::money::Amount, d: u32) -> cutcard::games::Payout { <cutcard::games::wonderland::Prize>::pay(a, b, c, d) }
fn _125(a: cutcard::ledger::Sum) -> bool { <cutcard::ledger::Sum>::is_zero(a) }
fn _126(a: cutcard::ledger::Sum) -> cutcard::ledger::Sum { <cutcard::ledger::Sum>::zero(a) }
fn _127(a: cutcard::ledger::Sum) -> i128 { <cutcard::ledger::Sum>::units(a) }
fn _128(a: cutcard::ledger::Sum) -> u32 { <cutcard::ledger::Sum>::places(a) }
fn _129(a: cutcard::ledger::Sum, b: cutcard::ledger::Sum) -> Result<cutcard::ledger::Sum, cutcard::ledger::BadSum> { <cutcard::ledger::Sum>::plus(a, b) }
fn _130(a: cutcard::ledger::Totals, b: &str) -> cutcard::api::Totals { <cutcard::ledger::Totals>::to_api(a, b) }
fn _131(a: cutcard::log::VerifierKey) -> cutcard::audit::Kept { <cutcard::audit::Kept>::key(a) }
fn _132(a: cutcard::money::Amount, b: cutcard::money::Currency) -> Result<cutcard::ledger::Sum, cutcard::ledger::BadSum> { <cutcard::ledger::Sum>::of(a, b) }
fn _133(a: cutcard::money::Amount, b: u64, c: u64) -> cutcard::money::Amount { <cutcard::money::Amount>::scaled(a, b, c) }
fn _134(a: cutcard::money::Currency) -> u32 { <cutcard::money::Currency>::places(a) }
fn _135(a: cutcard::money::Currency, b: &str) -> Result<cutcard::money::Amount, cutcard::money::Error> { <cutcard::money::Currency>::parse(a, b) }
fn _136(a: cutcard::money::Currency, b: &str) -> Result<cutcard::money::Amount, cutcard::money::Error> { <cutcard::money::Currency>::parse_stake(a, b) }
fn _137(a: cutcard::money::Currency, b: cutcard::money::Amount) -> String { <cutcard::money::Currency>::format(a, b) }
fn _138(a: cutcard::money::Odds) -> (u64, u64) { <cutcard::money::Odds>::fraction(a) }
fn _139(a: cutcard::money::Odds, b: cutcard::money::Amount) -> cutcard::money::Amount { <cutcard::money::Odds>::of(a, b) }
fn _140(a: cutcard::money::Odds, b: cutcard::money::Amount) -> cutcard::money::Amount { <cutcard::money::Odds>::with_stake(a, b) }
fn _141(a: impl AsRef<[u8]>) -> cutcard::fair::Digest { <cutcard::fair::Digest>::of(a) }
fn _142(a: impl std::io::Read) -> std::io::Result<Vec<u8>> { cutcard::text::read_pem(a) }
fn _143(a: impl std::io::Read, b: u64) -> std::io::Result<String> { cutcard::text::read(a, b) }
fn _144(a: impl std::io::Read, b: u64) -> std::io::Result<String> { cutcard::text::read_verbatim(a, b) }
fn _145(a: u8) -> cutcard::cards::Shoe { <cutcard::cards::Shoe>::full(a) }
fn _146(x: cutcard::api::ActRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _147(x: cutcard::api::ActRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: u32 = x.seat; let _: u32 = x.turn; let _: String = x.action; let _: String = x.price; }
fn _148(x: cutcard::api::ActResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _149(x: cutcard::api::ActResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _150(x: cutcard::api::Acted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _151(x: cutcard::api::Acted) { let _: String = x.operator; let _: String = x.player; let _: u32 = x.seat; let _: u32 = x.turn; let _: String = x.action; let _: String = x.price; let _: String = x.currency; let _: Vec<u8> = x.secret; let _: bool = x.timed_out; let _: i32 = x.funding; }
fn _152(x: cutcard::api::Adjustment) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _153(x: cutcard::api::Adjustment) { let _: String = x.id; let _: String = x.bet; let _: String = x.player; let _: String = x.currency; let _: String = x.amount; let _: String = x.reason; let _: String = x.table; let _: u64 = x.round; let _: Option<prost_types::Timestamp> = x.adjusted_at; let _: i32 = x.funding; }
fn _154(x: cutcard::api::Answer) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _155(x: cutcard::api::Answer) { let _: Option<cutcard::api::Table> = x.table; let _: Option<cutcard::api::Slip> = x.slip; let _: Option<cutcard::api::Round> = x.round; let _: Vec<cutcard::api::Settlement> = x.cancelled; let _: Option<cutcard::api::Correction> = x.correction; }
fn _156(x: cutcard::api::Awaited) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _157(x: cutcard::api::Awaited) { let _: u32 = x.index; let _: String = x.what; let _: bool = x.face_down; let _: Vec<String> = x.faces; let _: bool = x.confirmation; let _: bool = x.overdue; }
fn _158(x: cutcard::api::BaccaratOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _159(x: cutcard::api::BaccaratOutcome) { let _: Option<cutcard::api::baccarat_outcome::Hand> = x.player; let _: Option<cutcard::api::baccarat_outcome::Hand> = x.banker; let _: String = x.winner; }
fn _160(x: cutcard::api::BackgammonOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _161(x: cutcard::api::BackgammonOutcome) { let _: Option<cutcard::api::MatchStanding> = x.standing; let _: Option<cutcard::api::MatchDoubling> = x.doubling; let _: bool = x.crawford; let _: Vec<u32> = x.opening; let _: Vec<cutcard::api::backgammon_outcome::Checkers> = x.checkers; let _: u32 = x.turn; let _: Vec<u32> = x.dice; let _: Option<cutcard::api::backgammon_outcome::Turn> = x.last_turn; let _: Option<cutcard::api::backgammon_outcome::Ended> = x.last_hand; }
fn _162(x: cutcard::api::Bet) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _163(x: cutcard::api::Bet) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: u32 = x.seat; let _: String = x.spot; let _: String = x.currency; let _: String = x.stake; let _: String = x.staked; let _: Option<Box<cutcard::api::Outcome>> = x.sale; let _: Option<cutcard::api::Settlement> = x.settlement; let _: Option<prost_types::Timestamp> = x.accepted_at; let _: i32 = x.funding; let _: String = x.note; }
fn _164(x: cutcard::api::BetAdjusted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _165(x: cutcard::api::BetAdjusted) { let _: String = x.table; let _: u64 = x.round; let _: u32 = x.number; let _: String = x.operator; let _: String = x.player; let _: String = x.bet; let _: String = x.currency; let _: String = x.amount; let _: String = x.reason; let _: i32 = x.funding; }
fn _166(x: cutcard::api::BetResult) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _167(x: cutcard::api::BetResult) { use cutcard::api::BetResult as E; match x { E::Unspecified => { } E::Won => { } E::Lost => { } E::Pushed => { } E::Cancelled => { } E::Void => { } _ => {} } }
fn _168(x: cutcard::api::BetSettled) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _169(x: cutcard::api::BetSettled) { let _: String = x.operator; let _: String = x.player; let _: String = x.bet; let _: Vec<String> = x.raised_by; let _: String = x.spot; let _: u32 = x.seat; let _: String = x.currency; let _: String = x.stake; let _: String = x.staked; let _: String = x.returned; let _: i32 = x.result; let _: String = x.line; let _: Vec<u8> = x.ruleset_hash; let _: bool = x.last; let _: i32 = x.funding; let _: String = x.note; }
fn _170(x: cutcard::api::BetSold) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _171(x: cutcard::api::BetSold) { let _: String = x.bet; let _: Option<Box<cutcard::api::Outcome>> = x.shown; }
fn _172(x: cutcard::api::BettingClosed) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _173(x: cutcard::api::BettingOpened) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _174(x: cutcard::api::BigDrawOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _175(x: cutcard::api::BigDrawOutcome) { let _: Vec<u32> = x.balls; let _: Option<cutcard::api::big_draw_outcome::Ticket> = x.ticket; let _: Vec<cutcard::api::big_draw_outcome::Card> = x.cards; }
fn _176(x: cutcard::api::BigDrawSale) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _177(x: cutcard::api::BigDrawSale) { let _: Vec<u32> = x.numbers; let _: u32 = x.boost_multiplier; let _: String = x.boost; }
fn _178(x: cutcard::api::BlackjackOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _179(x: cutcard::api::BlackjackOutcome) { let _: Vec<cutcard::api::blackjack_outcome::Seat> = x.seats; let _: Option<cutcard::api::blackjack_outcome::Hand> = x.dealer; let _: String = x.phase; let _: Option<u32> = x.run; }
fn _180(x: cutcard::api::BuraOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _181(x: cutcard::api::BuraOutcome) { let _: Option<cutcard::api::MatchStanding> = x.standing; let _: Option<cutcard::api::MatchDoubling> = x.doubling; let _: String = x.colour; let _: String = x.guess; let _: String = x.trump; let _: Vec<String> = x.cards; let _: Vec<u32> = x.hand_sizes; let _: Vec<u32> = x.pile_sizes; let _: u32 = x.stock_size; let _: u32 = x.turn; let _: Vec<String> = x.lead; let _: Vec<String> = x.returned; let _: Option<cutcard::api::bura_outcome::Trick> = x.last_trick; let _: Option<cutcard::api::bura_outcome::Ended> = x.last_hand; }
fn _182(x: cutcard::api::Call) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _183(x: cutcard::api::Call) { let _: String = x.operator; let _: String = x.id; let _: Vec<u8> = x.fingerprint; let _: i32 = x.method; let _: u32 = x.events; let _: String = x.key; let _: i32 = x.role; let _: String = x.reason; }
fn _184(x: cutcard::api::CallBarred) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _185(x: cutcard::api::CallRefused) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _186(x: cutcard::api::CallRefused) { let _: String = x.reason; let _: String = x.table; let _: u64 = x.round; let _: Vec<u8> = x.sealed; let _: String = x.player; }
fn _187(x: cutcard::api::CancelBetsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _188(x: cutcard::api::CancelBetsRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.slip; }
fn _189(x: cutcard::api::CancelBetsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _190(x: cutcard::api::CancelBetsResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _191(x: cutcard::api::ChangeShoeRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _192(x: cutcard::api::ChangeShoeRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; }
fn _193(x: cutcard::api::ChangeShoeResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _194(x: cutcard::api::ChangeShoeResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _195(x: cutcard::api::ClocksRestarted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _196(x: cutcard::api::ClocksRestarted) { let _: i64 = x.from_millis; }
fn _197(x: cutcard::api::CloseBettingRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _198(x: cutcard::api::CloseBettingRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; }
fn _199(x: cutcard::api::CloseBettingResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _200(x: cutcard::api::CloseBettingResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _201(x: cutcard::api::CloseTableRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _202(x: cutcard::api::CloseTableRequest) { let _: String = x.id; let _: String = x.table; }
fn _203(x: cutcard::api::CloseTableResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _204(x: cutcard::api::CloseTableResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _205(x: cutcard::api::ConfirmDrawsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _206(x: cutcard::api::ConfirmDrawsRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: u32 = x.count; }
fn _207(x: cutcard::api::ConfirmDrawsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _208(x: cutcard::api::ConfirmDrawsResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _209(x: cutcard::api::CorrectRoundRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _210(x: cutcard::api::CorrectRoundRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: Vec<String> = x.draws; let _: String = x.reason; }
fn _211(x: cutcard::api::CorrectRoundResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _212(x: cutcard::api::CorrectRoundResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _213(x: cutcard::api::Correction) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _214(x: cutcard::api::Correction) { let _: Vec<String> = x.draws; let _: String = x.reason; let _: bool = x.in_force; let _: u32 = x.adjustments; let _: Option<cutcard::api::Outcome> = x.outcome; }
fn _215(x: cutcard::api::CorrectionAsked) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _216(x: cutcard::api::CorrectionAsked) { let _: String = x.table; let _: u64 = x.round; let _: Vec<String> = x.draws; let _: String = x.reason; }
fn _217(x: cutcard::api::CorrectionNoted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _218(x: cutcard::api::CorrectionNoted) { let _: String = x.table; let _: u64 = x.round; let _: u32 = x.number; let _: bool = x.in_force; }
fn _219(x: cutcard::api::CreateTableRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _220(x: cutcard::api::CreateTableRequest) { let _: String = x.id; let _: String = x.table; let _: String = x.ruleset; let _: String = x.preset; let _: std::collections::BTreeMap<String, String> = x.options; let _: Option<cutcard::api::TableSettings> = x.settings; }
fn _221(x: cutcard::api::CreateTableResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _222(x: cutcard::api::CreateTableResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _223(x: cutcard::api::CutKind) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _224(x: cutcard::api::CutKind) { use cutcard::api::CutKind as E; match x { E::Unspecified => { } E::Seed => { } E::Sha256 => { } E::Drand => { } _ => {} } }
fn _225(x: cutcard::api::CutRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _226(x: cutcard::api::CutRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: Vec<String> = x.cuts; }
fn _227(x: cutcard::api::CutResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _228(x: cutcard::api::CutResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _229(x: cutcard::api::CutsAdded) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _230(x: cutcard::api::CutsAdded) { let _: Vec<String> = x.cuts; }
fn _231(x: cutcard::api::Dealt) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _232(x: cutcard::api::Dealt) { let _: String = x.what; let _: String = x.value; }
fn _233(x: cutcard::api::Decision) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _234(x: cutcard::api::Decision) { let _: u32 = x.turn; let _: u32 = x.seat; let _: String = x.action; let _: String = x.price; let _: bool = x.timed_out; let _: bool = x.yours; let _: Option<prost_types::Timestamp> = x.decided_at; }
fn _235(x: cutcard::api::DominoesOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _236(x: cutcard::api::DominoesOutcome) { let _: Option<cutcard::api::MatchStanding> = x.standing; let _: bool = x.overtime; let _: Vec<String> = x.tiles; let _: Vec<u32> = x.hand_sizes; let _: u32 = x.stock_size; let _: Option<cutcard::api::dominoes_outcome::Layout> = x.layout; let _: Option<cutcard::api::dominoes_outcome::Turn> = x.last_turn; let _: Option<cutcard::api::dominoes_outcome::Ended> = x.last_hand; }
fn _237(x: cutcard::api::DragonTigerOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _238(x: cutcard::api::DragonTigerOutcome) { let _: String = x.dragon; let _: String = x.tiger; let _: String = x.winner; }
fn _239(x: cutcard::api::DrawOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _240(x: cutcard::api::DrawOutcome) { let _: Vec<u32> = x.dice; let _: Vec<String> = x.cards; let _: Vec<u32> = x.balls; }
fn _241(x: cutcard::api::DrawRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _242(x: cutcard::api::DrawRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: Vec<String> = x.openings; }
fn _243(x: cutcard::api::DrawResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _244(x: cutcard::api::DrawResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _245(x: cutcard::api::Drawn) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _246(x: cutcard::api::Drawn) { let _: Vec<String> = x.openings; let _: bool = x.with_slip; }
fn _247(x: cutcard::api::DrawsConfirmed) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _248(x: cutcard::api::DrawsConfirmed) { let _: u32 = x.count; }
fn _249(x: cutcard::api::DrawsReported) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _250(x: cutcard::api::DrawsReported) { let _: u32 = x.first; let _: Vec<String> = x.draws; let _: Vec<Vec<u8>> = x.secrets; let _: String = x.dealer; let _: String = x.device; }
fn _251(x: cutcard::api::DrawsRetracted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _252(x: cutcard::api::DrawsRetracted) { let _: u32 = x.first; let _: String = x.reason; }
fn _253(x: cutcard::api::Event) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _254(x: cutcard::api::Event) { let _: Vec<u8> = x.salt; let _: i64 = x.at_millis; let _: String = x.table; let _: u64 = x.round; let _: u64 = x.sequence; let _: Option<cutcard::api::Call> = x.call; let _: Option<cutcard::api::event::Kind> = x.kind; }
fn _255(x: cutcard::api::Expected) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _256(x: cutcard::api::Expected) { let _: String = x.commitment; let _: Vec<String> = x.cuts; }
fn _257(x: cutcard::api::ExportLogRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _258(x: cutcard::api::ExportLogRequest) { let _: Option<cutcard::api::LogPlace> = x.start; let _: Option<cutcard::api::LogPlace> = x.end; let _: String = x.operator; }
fn _259(x: cutcard::api::ExportLogResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _260(x: cutcard::api::ExportLogResponse) { let _: String = x.lines; }
fn _261(x: cutcard::api::Funding) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _262(x: cutcard::api::Funding) { use cutcard::api::Funding as E; match x { E::Unspecified => { } E::Cash => { } E::Bonus => { } E::Test => { } _ => {} } }
fn _263(x: cutcard::api::GetBetRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _264(x: cutcard::api::GetBetRequest) { let _: String = x.bet; }
fn _265(x: cutcard::api::GetBetResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _266(x: cutcard::api::GetBetResponse) { let _: Option<cutcard::api::Bet> = x.bet; }
fn _267(x: cutcard::api::GetCallRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _268(x: cutcard::api::GetCallRequest) { let _: String = x.id; }
fn _269(x: cutcard::api::GetCallResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _270(x: cutcard::api::GetCallResponse) { let _: i32 = x.method; let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: Option<prost_types::Timestamp> = x.decided_at; let _: Option<cutcard::api::get_call_response::Result> = x.result; }
fn _271(x: cutcard::api::GetCheckpointRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _272(x: cutcard::api::GetCheckpointResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _273(x: cutcard::api::GetCheckpointResponse) { let _: String = x.note; let _: u64 = x.size; let _: String = x.signer; }
fn _274(x: cutcard::api::GetCommitmentRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _275(x: cutcard::api::GetCommitmentRequest) { let _: String = x.table; let _: u64 = x.round; }
fn _276(x: cutcard::api::GetCommitmentResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _277(x: cutcard::api::GetCommitmentResponse) { let _: String = x.note; }
fn _278(x: cutcard::api::GetConsistencyProofRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _279(x: cutcard::api::GetConsistencyProofRequest) { let _: u64 = x.old_size; let _: u64 = x.new_size; }
fn _280(x: cutcard::api::GetConsistencyProofResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _281(x: cutcard::api::GetConsistencyProofResponse) { let _: Vec<Vec<u8>> = x.path; }
fn _282(x: cutcard::api::GetInclusionProofRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _283(x: cutcard::api::GetInclusionProofRequest) { let _: u64 = x.index; let _: u64 = x.size; }
fn _284(x: cutcard::api::GetInclusionProofResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _285(x: cutcard::api::GetInclusionProofResponse) { let _: Vec<Vec<u8>> = x.path; }
fn _286(x: cutcard::api::GetProofRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _287(x: cutcard::api::GetProofRequest) { let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: String = x.operator; let _: u64 = x.since_size; }
fn _288(x: cutcard::api::GetProofResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _289(x: cutcard::api::GetProofResponse) { let _: String = x.proof; }
fn _290(x: cutcard::api::GetReceiptRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _291(x: cutcard::api::GetReceiptRequest) { let _: String = x.slip; }
fn _292(x: cutcard::api::GetReceiptResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _293(x: cutcard::api::GetReceiptResponse) { let _: String = x.note; }
fn _294(x: cutcard::api::GetRoundRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _295(x: cutcard::api::GetRoundRequest) { let _: String = x.table; let _: u64 = x.round; let _: String = x.player; }
fn _296(x: cutcard::api::GetRoundResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _297(x: cutcard::api::GetRoundResponse) { let _: Option<cutcard::api::Round> = x.round; }
fn _298(x: cutcard::api::GetRulesetRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _299(x: cutcard::api::GetRulesetRequest) { let _: String = x.ruleset; }
fn _300(x: cutcard::api::GetRulesetResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _301(x: cutcard::api::GetRulesetResponse) { let _: Option<cutcard::api::Ruleset> = x.ruleset; }
fn _302(x: cutcard::api::GetScoreboardRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _303(x: cutcard::api::GetScoreboardRequest) { let _: String = x.table; }
fn _304(x: cutcard::api::GetScoreboardResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _305(x: cutcard::api::GetScoreboardResponse) { let _: Option<cutcard::api::Roads> = x.roads; let _: Vec<cutcard::api::get_scoreboard_response::Result> = x.results; let _: std::collections::BTreeMap<String, u32> = x.counts; let _: u64 = x.shoe; }
fn _306(x: cutcard::api::GetTableRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _307(x: cutcard::api::GetTableRequest) { let _: String = x.table; }
fn _308(x: cutcard::api::GetTableResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _309(x: cutcard::api::GetTableResponse) { let _: Option<cutcard::api::Table> = x.table; }
fn _310(x: cutcard::api::GetTotalsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _311(x: cutcard::api::GetTotalsRequest) { let _: Option<prost_types::Timestamp> = x.from; let _: Option<prost_types::Timestamp> = x.to; let _: Vec<i32> = x.group_by; let _: String = x.page_token; }
fn _312(x: cutcard::api::GetTotalsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _313(x: cutcard::api::GetTotalsResponse) { let _: Vec<cutcard::api::Totals> = x.totals; let _: String = x.cursor; let _: Vec<cutcard::api::TotalsGroup> = x.groups; let _: String = x.next_page_token; }
fn _314(x: cutcard::api::Grouping) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _315(x: cutcard::api::Grouping) { use cutcard::api::Grouping as E; match x { E::Unspecified => { } E::Game => { } E::Table => { } E::Funding => { } E::Guest => { } _ => {} } }
fn _316(x: cutcard::api::KeyRole) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _317(x: cutcard::api::KeyRole) { use cutcard::api::KeyRole as E; match x { E::Unspecified => { } E::Backend => { } E::Admin => { } E::Dealer => { } _ => {} } }
fn _318(x: cutcard::api::LeaveSeatRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _319(x: cutcard::api::LeaveSeatRequest) { let _: String = x.id; let _: String = x.table; let _: String = x.player; let _: u32 = x.seat; }
fn _320(x: cutcard::api::LeaveSeatResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _321(x: cutcard::api::LeaveSeatResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _322(x: cutcard::api::Limits) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _323(x: cutcard::api::Limits) { let _: String = x.currency; let _: Option<u32> = x.places; let _: String = x.min; let _: String = x.max; let _: String = x.side_min; let _: std::collections::BTreeMap<String, String> = x.spot_max; let _: String = x.loss_cap; let _: std::collections::BTreeMap<String, String> = x.guest_loss_caps; let _: Option<bool> = x.exact_loss_cap; }
fn _324(x: cutcard::api::ListAdjustmentsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _325(x: cutcard::api::ListAdjustmentsRequest) { let _: String = x.cursor; let _: u32 = x.page_size; let _: String = x.until; }
fn _326(x: cutcard::api::ListAdjustmentsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _327(x: cutcard::api::ListAdjustmentsResponse) { let _: Vec<cutcard::api::Adjustment> = x.adjustments; let _: String = x.cursor; let _: bool = x.more; }
fn _328(x: cutcard::api::ListBetsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _329(x: cutcard::api::ListBetsRequest) { let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: u32 = x.page_size; let _: String = x.page_token; }
fn _330(x: cutcard::api::ListBetsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _331(x: cutcard::api::ListBetsResponse) { let _: Vec<cutcard::api::Bet> = x.bets; let _: String = x.next_page_token; }
fn _332(x: cutcard::api::ListLobbyRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _333(x: cutcard::api::ListLobbyRequest) { let _: std::collections::BTreeMap<String, String> = x.labels; let _: u32 = x.page_size; let _: String = x.page_token; }
fn _334(x: cutcard::api::ListLobbyResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _335(x: cutcard::api::ListLobbyResponse) { let _: Vec<cutcard::api::LobbyTable> = x.tables; let _: String = x.next_page_token; let _: Option<prost_types::Timestamp> = x.server_time; }
fn _336(x: cutcard::api::ListRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _337(x: cutcard::api::ListRequest) { let _: String = x.cursor; let _: u32 = x.page_size; let _: String = x.until; }
fn _338(x: cutcard::api::ListResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _339(x: cutcard::api::ListResponse) { let _: Vec<cutcard::api::Settlement> = x.settlements; let _: String = x.cursor; let _: bool = x.more; }
fn _340(x: cutcard::api::ListRoundsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _341(x: cutcard::api::ListRoundsRequest) { let _: String = x.table; let _: u32 = x.page_size; let _: String = x.page_token; }
fn _342(x: cutcard::api::ListRoundsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _343(x: cutcard::api::ListRoundsResponse) { let _: Vec<cutcard::api::Round> = x.rounds; let _: String = x.next_page_token; }
fn _344(x: cutcard::api::ListRulesetsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _345(x: cutcard::api::ListRulesetsRequest) { let _: u32 = x.page_size; let _: String = x.page_token; }
fn _346(x: cutcard::api::ListRulesetsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _347(x: cutcard::api::ListRulesetsResponse) { let _: Vec<cutcard::api::Ruleset> = x.rulesets; let _: String = x.next_page_token; }
fn _348(x: cutcard::api::ListTablesRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _349(x: cutcard::api::ListTablesRequest) { let _: String = x.ruleset; let _: bool = x.include_closed; let _: bool = x.open_matches; let _: String = x.currency; let _: String = x.stake; let _: u32 = x.page_size; let _: String = x.page_token; let _: std::collections::BTreeMap<String, String> = x.labels; }
fn _350(x: cutcard::api::ListTablesResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _351(x: cutcard::api::ListTablesResponse) { let _: Vec<cutcard::api::TableSummary> = x.tables; let _: String = x.next_page_token; }
fn _352(x: cutcard::api::LobbyTable) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _353(x: cutcard::api::LobbyTable) { let _: Option<cutcard::api::Table> = x.table; let _: Vec<String> = x.last_results; }
fn _354(x: cutcard::api::LogPlace) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _355(x: cutcard::api::LogPlace) { let _: Option<cutcard::api::log_place::Place> = x.place; }
fn _356(x: cutcard::api::MatchAction) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _357(x: cutcard::api::MatchAction) { let _: u32 = x.seat; let _: String = x.action; }
fn _358(x: cutcard::api::MatchDoubling) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _359(x: cutcard::api::MatchDoubling) { let _: u32 = x.value; let _: Option<u32> = x.owner; let _: Option<u32> = x.offered; let _: Option<u32> = x.offered_by; }
fn _360(x: cutcard::api::MatchStanding) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _361(x: cutcard::api::MatchStanding) { let _: u32 = x.target; let _: Vec<u32> = x.scores; let _: u32 = x.hand; let _: Option<u32> = x.to_act; let _: Option<cutcard::api::MatchAction> = x.last_action; let _: String = x.pot; let _: String = x.rake; let _: String = x.currency; let _: Option<u32> = x.winner; let _: String = x.ending; }
fn _362(x: cutcard::api::Method) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _363(x: cutcard::api::Method) { use cutcard::api::Method as E; match x { E::Unspecified => { } E::CreateTable => { } E::UpdateTable => { } E::CloseTable => { } E::Cut => { } E::PlaceBets => { } E::CancelBets => { } E::CloseBetting => { } E::Draw => { } E::Act => { } E::Play => { } E::VoidRound => { } E::SetPresence => { } E::ReportDraws => { } E::RetractDraws => { } E::ConfirmDraws => { } E::ChangeShoe => { } E::CorrectRound => { } E::TakeSeat => { } E::LeaveSeat => { } _ => {} } }
fn _364(x: cutcard::api::NewBet) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _365(x: cutcard::api::NewBet) { let _: String = x.spot; let _: String = x.stake; let _: u32 = x.seat; }
fn _366(x: cutcard::api::Noted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _367(x: cutcard::api::Noted) { let _: i32 = x.what; let _: String = x.subject; let _: String = x.by; let _: String = x.reason; let _: String = x.before; let _: String = x.after; let _: i64 = x.asked_at_millis; let _: String = x.operator; let _: String = x.handover; }
fn _368(x: cutcard::api::NothingCancelled) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _369(x: cutcard::api::NothingCancelled) { let _: String = x.slip; }
fn _370(x: cutcard::api::Outcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _371(x: cutcard::api::Outcome) { let _: Option<cutcard::api::outcome::Game> = x.game; }
fn _372(x: cutcard::api::Phase) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _373(x: cutcard::api::Phase) { use cutcard::api::Phase as E; match x { E::Unspecified => { } E::Betting => { } E::Closed => { } E::Playing => { } E::Ended => { } E::Void => { } E::Paused => { } E::Abandoned => { } E::Waiting => { } _ => {} } }
fn _374(x: cutcard::api::PlaceBetsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _375(x: cutcard::api::PlaceBetsRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: String = x.currency; let _: Vec<cutcard::api::NewBet> = x.bets; let _: Vec<String> = x.cuts; let _: Option<cutcard::api::Expected> = x.expected; let _: bool = x.reads_adjustments; let _: i32 = x.funding; let _: String = x.note; let _: bool = x.replace; }
fn _376(x: cutcard::api::PlaceBetsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _377(x: cutcard::api::PlaceBetsResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _378(x: cutcard::api::PlayRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _379(x: cutcard::api::PlayRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: String = x.currency; let _: Vec<cutcard::api::NewBet> = x.bets; let _: Vec<String> = x.cuts; let _: Option<cutcard::api::Expected> = x.expected; let _: Vec<String> = x.openings; let _: i32 = x.funding; let _: String = x.note; }
fn _380(x: cutcard::api::PlayResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _381(x: cutcard::api::PlayResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _382(x: cutcard::api::PlayerView) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _383(x: cutcard::api::PlayerView) { let _: String = x.player; let _: Vec<cutcard::api::Bet> = x.bets; let _: Vec<u32> = x.seats; let _: Vec<cutcard::api::turn::Choice> = x.choices; let _: Option<cutcard::api::Outcome> = x.outcome; let _: Vec<cutcard::api::Decision> = x.decisions; }
fn _384(x: cutcard::api::PokerOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _385(x: cutcard::api::PokerOutcome) { let _: Option<cutcard::api::poker_outcome::Hand> = x.player; let _: Option<cutcard::api::poker_outcome::Hand> = x.dealer; let _: Vec<String> = x.board; let _: String = x.showdown; let _: String = x.decision; }
fn _386(x: cutcard::api::PresenceSet) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _387(x: cutcard::api::PresenceSet) { let _: String = x.player; let _: bool = x.connected; }
fn _388(x: cutcard::api::Refusal) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _389(x: cutcard::api::Refusal) { let _: String = x.reason; let _: String = x.message; let _: std::collections::BTreeMap<String, String> = x.details; let _: i32 = x.code; }
fn _390(x: cutcard::api::ReportDrawsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _391(x: cutcard::api::ReportDrawsRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: u32 = x.first; let _: Vec<String> = x.draws; let _: String = x.dealer; let _: String = x.device; }
fn _392(x: cutcard::api::ReportDrawsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _393(x: cutcard::api::ReportDrawsResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _394(x: cutcard::api::ResolveRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _395(x: cutcard::api::ResolveRequest) { let _: String = x.id; }
fn _396(x: cutcard::api::ResolveResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _397(x: cutcard::api::ResolveResponse) { let _: Option<cutcard::api::resolve_response::Result> = x.result; }
fn _398(x: cutcard::api::ResultOverdue) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _399(x: cutcard::api::RetractDrawsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _400(x: cutcard::api::RetractDrawsRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: u32 = x.first; let _: String = x.reason; }
fn _401(x: cutcard::api::RetractDrawsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _402(x: cutcard::api::RetractDrawsResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _403(x: cutcard::api::Roads) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _404(x: cutcard::api::Roads) { let _: String = x.big_eye; let _: String = x.small; let _: String = x.cockroach; let _: Vec<cutcard::api::roads::Cell> = x.bead_plate_cells; let _: Vec<cutcard::api::roads::Cell> = x.big_road_cells; let _: Vec<cutcard::api::roads::Cell> = x.big_eye_cells; let _: Vec<cutcard::api::roads::Cell> = x.small_cells; let _: Vec<cutcard::api::roads::Cell> = x.cockroach_cells; }
fn _405(x: cutcard::api::RouletteOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _406(x: cutcard::api::RouletteOutcome) { let _: String = x.pocket; let _: String = x.colour; let _: Option<u32> = x.inner; let _: Vec<cutcard::api::roulette_outcome::Lucky> = x.lucky; }
fn _407(x: cutcard::api::Round) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _408(x: cutcard::api::Round) { let _: String = x.origin; let _: String = x.table; let _: u64 = x.number; let _: i32 = x.phase; let _: String = x.ruleset; let _: String = x.ruleset_hash; let _: String = x.shoe; let _: String = x.commitment; let _: Vec<String> = x.cuts; let _: Vec<String> = x.openings; let _: Option<prost_types::Timestamp> = x.opened_at; let _: Option<prost_types::Timestamp> = x.deadline; let _: Option<Box<cutcard::api::Outcome>> = x.outcome; let _: Option<cutcard::api::Turn> = x.turn; let _: Vec<cutcard::api::Seat> = x.seats; let _: Vec<cutcard::api::Bet> = x.bets; let _: String = x.server_seed; let _: String = x.void_reason; let _: String = x.next_commitment; let _: u64 = x.sequence; let _: i32 = x.source; let _: Option<cutcard::api::Awaited> = x.awaited; let _: Vec<cutcard::api::Dealt> = x.dealt; let _: String = x.studio_shoe; let _: bool = x.shoe_is_low; let _: Option<cutcard::api::Correction> = x.correction; let _: u64 = x.shoe_number; let _: Option<prost_types::Timestamp> = x.closed_at; let _: Option<prost_types::Timestamp> = x.ended_at; let _: Vec<cutcard::api::Decision> = x.decisions; let _: u64 = x.table_version; }
fn _409(x: cutcard::api::RoundAbandoned) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _410(x: cutcard::api::RoundEnded) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _411(x: cutcard::api::RoundEnded) { let _: Vec<u8> = x.server_seed; let _: Option<Box<cutcard::api::Outcome>> = x.outcome; let _: String = x.void_reason; let _: Vec<u8> = x.next_commitment; }
fn _412(x: cutcard::api::RoundOpened) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _413(x: cutcard::api::RoundOpened) { let _: Vec<u8> = x.commitment; let _: Vec<u8> = x.ruleset_hash; let _: String = x.shoe; let _: String = x.owner; let _: Option<cutcard::api::TableSettings> = x.settings; let _: Vec<u8> = x.sealed_seed; let _: u32 = x.rules_version; let _: String = x.studio_shoe; let _: u64 = x.shoes_before; let _: Vec<u8> = x.settings_hash; let _: u64 = x.settings_round; let _: u64 = x.updates_before; }
fn _414(x: cutcard::api::RoundVoided) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _415(x: cutcard::api::RoundVoided) { let _: String = x.reason; }
fn _416(x: cutcard::api::Ruleset) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _417(x: cutcard::api::Ruleset) { let _: String = x.id; let _: String = x.name; let _: String = x.hash; let _: std::collections::BTreeMap<String, String> = x.options; let _: Vec<cutcard::api::ruleset::Preset> = x.presets; let _: u32 = x.seats; let _: bool = x.is_match; let _: Vec<String> = x.spots; let _: String = x.text; let _: std::collections::BTreeMap<String, String> = x.returns; }
fn _418(x: cutcard::api::RulesetInstalled) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _419(x: cutcard::api::RulesetInstalled) { let _: String = x.text; }
fn _420(x: cutcard::api::SearchBetsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _421(x: cutcard::api::SearchBetsRequest) { let _: String = x.player; let _: String = x.table; let _: Option<prost_types::Timestamp> = x.from; let _: Option<prost_types::Timestamp> = x.to; let _: bool = x.open; let _: u32 = x.page_size; let _: String = x.page_token; }
fn _422(x: cutcard::api::SearchBetsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _423(x: cutcard::api::SearchBetsResponse) { let _: Vec<cutcard::api::Bet> = x.bets; let _: String = x.next_page_token; }
fn _424(x: cutcard::api::Seat) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _425(x: cutcard::api::Seat) { let _: u32 = x.number; let _: bool = x.yours; let _: Option<prost_types::Timestamp> = x.away_until; let _: bool = x.kept; let _: Option<prost_types::Timestamp> = x.free_at; }
fn _426(x: cutcard::api::SeatLeft) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _427(x: cutcard::api::SeatLeft) { let _: String = x.operator; let _: String = x.player; let _: u32 = x.seat; }
fn _428(x: cutcard::api::SeatTaken) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _429(x: cutcard::api::SeatTaken) { let _: String = x.operator; let _: String = x.player; let _: u32 = x.seat; let _: i64 = x.idle_since_millis; }
fn _430(x: cutcard::api::ServiceStarted) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _431(x: cutcard::api::ServiceStarted) { let _: String = x.origin; let _: String = x.version; let _: Vec<u8> = x.build; }
fn _432(x: cutcard::api::SetPresenceRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _433(x: cutcard::api::SetPresenceRequest) { let _: String = x.id; let _: String = x.table; let _: String = x.player; let _: bool = x.connected; }
fn _434(x: cutcard::api::SetPresenceResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _435(x: cutcard::api::SetPresenceResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _436(x: cutcard::api::Settlement) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _437(x: cutcard::api::Settlement) { let _: String = x.id; let _: String = x.bet; let _: Vec<String> = x.calls; let _: String = x.table; let _: u64 = x.round; let _: String = x.player; let _: u32 = x.seat; let _: String = x.spot; let _: String = x.currency; let _: String = x.stake; let _: String = x.staked; let _: String = x.returned; let _: i32 = x.result; let _: String = x.line; let _: String = x.ruleset_hash; let _: bool = x.last; let _: Option<prost_types::Timestamp> = x.settled_at; let _: i32 = x.funding; let _: String = x.note; let _: bool = x.completes_round; }
fn _438(x: cutcard::api::SettlingResumed) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _439(x: cutcard::api::ShoeChanged) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _440(x: cutcard::api::SicBoOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _441(x: cutcard::api::SicBoOutcome) { let _: Vec<u32> = x.dice; let _: u32 = x.total; let _: Vec<cutcard::api::sic_bo_outcome::Lit> = x.lit; }
fn _442(x: cutcard::api::Slip) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _443(x: cutcard::api::Slip) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.commitment; let _: Vec<String> = x.cuts; let _: Vec<cutcard::api::Bet> = x.bets; let _: Option<prost_types::Timestamp> = x.accepted_at; }
fn _444(x: cutcard::api::SlipCancelled) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _445(x: cutcard::api::SlipCancelled) { let _: String = x.slip; }
fn _446(x: cutcard::api::SlipPlaced) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _447(x: cutcard::api::SlipPlaced) { let _: String = x.player; let _: String = x.currency; let _: Vec<cutcard::api::slip_placed::Bet> = x.bets; let _: Vec<u8> = x.commitment; let _: Vec<String> = x.cuts; let _: Vec<String> = x.openings; let _: bool = x.reads_adjustments; let _: i32 = x.funding; let _: String = x.note; let _: Vec<String> = x.replaces; }
fn _448(x: cutcard::api::Source) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _449(x: cutcard::api::Source) { use cutcard::api::Source as E; match x { E::Unspecified => { } E::Seeded => { } E::Studio => { } _ => {} } }
fn _450(x: cutcard::api::StoreRestored) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _451(x: cutcard::api::StoreRestored) { let _: u64 = x.epoch; let _: String = x.last_checkpoint; }
fn _452(x: cutcard::api::Table) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _453(x: cutcard::api::Table) { let _: String = x.id; let _: String = x.owner; let _: Option<cutcard::api::TableSettings> = x.settings; let _: Option<cutcard::api::Round> = x.round; let _: bool = x.updating; let _: bool = x.closing; let _: bool = x.closed; let _: Option<cutcard::api::TableSettings> = x.next_settings; let _: String = x.next_ruleset_hash; let _: u64 = x.version; let _: u32 = x.players; let _: std::collections::BTreeMap<String, String> = x.most_won; }
fn _454(x: cutcard::api::TableClosing) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _455(x: cutcard::api::TableSettings) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _456(x: cutcard::api::TableSettings) { let _: Vec<cutcard::api::Limits> = x.limits; let _: u32 = x.betting_millis; let _: u32 = x.decision_millis; let _: u32 = x.opening_millis; let _: u32 = x.absence_millis; let _: i32 = x.required_cut; let _: Vec<String> = x.guests; let _: bool = x.paused; let _: i32 = x.source; let _: Option<bool> = x.confirm_results; let _: Option<bool> = x.wait_for_bet; let _: u32 = x.closed_millis; let _: u32 = x.result_millis; let _: u32 = x.seats_per_player; let _: u32 = x.sit_out_millis; let _: String = x.name; let _: std::collections::BTreeMap<String, String> = x.labels; }
fn _457(x: cutcard::api::TableSummary) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _458(x: cutcard::api::TableSummary) { let _: String = x.id; let _: String = x.owner; let _: String = x.ruleset; let _: std::collections::BTreeMap<String, String> = x.options; let _: bool = x.closed; let _: String = x.currency; let _: String = x.stake; let _: u32 = x.decision_millis; let _: u32 = x.absence_millis; let _: u32 = x.betting_millis; let _: i32 = x.source; let _: String = x.name; let _: std::collections::BTreeMap<String, String> = x.labels; let _: bool = x.is_match; }
fn _459(x: cutcard::api::TableUpdated) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _460(x: cutcard::api::TableUpdated) { let _: Vec<u8> = x.ruleset_hash; let _: Option<cutcard::api::TableSettings> = x.settings; let _: bool = x.immediately; }
fn _461(x: cutcard::api::TakeSeatRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _462(x: cutcard::api::TakeSeatRequest) { let _: String = x.id; let _: String = x.table; let _: String = x.player; let _: u32 = x.seat; }
fn _463(x: cutcard::api::TakeSeatResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _464(x: cutcard::api::TakeSeatResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _465(x: cutcard::api::TimedOut) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _466(x: cutcard::api::TimedOut) { let _: u32 = x.turn; let _: Option<u32> = x.seat; }
fn _467(x: cutcard::api::Totals) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _468(x: cutcard::api::Totals) { let _: String = x.currency; let _: u64 = x.settlements; let _: String = x.staked; let _: String = x.returned; let _: String = x.refunded; let _: String = x.open; let _: String = x.adjusted; }
fn _469(x: cutcard::api::TotalsGroup) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _470(x: cutcard::api::TotalsGroup) { let _: String = x.game; let _: String = x.table; let _: i32 = x.funding; let _: String = x.guest; let _: Option<cutcard::api::Totals> = x.totals; }
fn _471(x: cutcard::api::Turn) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _472(x: cutcard::api::Turn) { let _: u32 = x.number; let _: Option<prost_types::Timestamp> = x.deadline; let _: Vec<u32> = x.seats; let _: u32 = x.undecided; let _: bool = x.yours; let _: Vec<cutcard::api::turn::Choice> = x.choices; }
fn _473(x: cutcard::api::UpdateTableRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _474(x: cutcard::api::UpdateTableRequest) { let _: String = x.id; let _: String = x.table; let _: String = x.ruleset; let _: std::collections::BTreeMap<String, String> = x.options; let _: Option<cutcard::api::TableSettings> = x.settings; let _: Option<bool> = x.paused; let _: String = x.reason; let _: Option<prost_types::FieldMask> = x.update_mask; let _: u64 = x.expected_version; let _: bool = x.immediately; }
fn _475(x: cutcard::api::UpdateTableResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _476(x: cutcard::api::UpdateTableResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _477(x: cutcard::api::VoidRoundRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _478(x: cutcard::api::VoidRoundRequest) { let _: String = x.id; let _: String = x.table; let _: u64 = x.round; let _: String = x.reason; }
fn _479(x: cutcard::api::VoidRoundResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _480(x: cutcard::api::VoidRoundResponse) { let _: Option<Box<cutcard::api::Answer>> = x.answer; }
fn _481(x: cutcard::api::WatchAdjustmentsRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _482(x: cutcard::api::WatchAdjustmentsRequest) { let _: String = x.cursor; }
fn _483(x: cutcard::api::WatchAdjustmentsResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _484(x: cutcard::api::WatchAdjustmentsResponse) { let _: Vec<cutcard::api::Adjustment> = x.adjustments; let _: String = x.cursor; let _: Option<prost_types::Timestamp> = x.server_time; }
fn _485(x: cutcard::api::WatchCrowdRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _486(x: cutcard::api::WatchCrowdRequest) { let _: String = x.table; let _: u64 = x.from_round; }
fn _487(x: cutcard::api::WatchCrowdResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _488(x: cutcard::api::WatchCrowdResponse) { let _: u64 = x.number; let _: Option<cutcard::api::Round> = x.round; let _: Vec<cutcard::api::PlayerView> = x.players; let _: Option<cutcard::api::Table> = x.table; let _: Option<prost_types::Timestamp> = x.server_time; }
fn _489(x: cutcard::api::WatchLobbyRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _490(x: cutcard::api::WatchLobbyRequest) { let _: std::collections::BTreeMap<String, String> = x.labels; }
fn _491(x: cutcard::api::WatchLobbyResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _492(x: cutcard::api::WatchLobbyResponse) { let _: Vec<cutcard::api::LobbyTable> = x.tables; let _: Vec<String> = x.removed; let _: Option<prost_types::Timestamp> = x.server_time; }
fn _493(x: cutcard::api::WatchRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _494(x: cutcard::api::WatchRequest) { let _: String = x.cursor; }
fn _495(x: cutcard::api::WatchResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _496(x: cutcard::api::WatchResponse) { let _: Vec<cutcard::api::Settlement> = x.settlements; let _: String = x.cursor; let _: Option<prost_types::Timestamp> = x.server_time; }
fn _497(x: cutcard::api::WatchTableRequest) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _498(x: cutcard::api::WatchTableRequest) { let _: String = x.table; let _: String = x.player; let _: u64 = x.from_round; }
fn _499(x: cutcard::api::WatchTableResponse) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _500(x: cutcard::api::WatchTableResponse) { let _: Option<cutcard::api::Round> = x.round; let _: Option<cutcard::api::Table> = x.table; let _: Option<prost_types::Timestamp> = x.server_time; }
fn _501(x: cutcard::api::WonderlandOutcome) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _502(x: cutcard::api::WonderlandOutcome) { let _: Vec<cutcard::api::wonderland_outcome::Step> = x.steps; let _: u32 = x.multiplier; let _: String = x.choice; let _: bool = x.capped; }
fn _503(x: cutcard::api::baccarat_outcome::Hand) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _504(x: cutcard::api::baccarat_outcome::Hand) { let _: Vec<String> = x.cards; let _: u32 = x.points; let _: bool = x.pair; }
fn _505(x: cutcard::api::backgammon_outcome::Checkers) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _506(x: cutcard::api::backgammon_outcome::Checkers) { let _: Vec<u32> = x.points; let _: u32 = x.bar; let _: u32 = x.off; }
fn _507(x: cutcard::api::backgammon_outcome::Ended) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _508(x: cutcard::api::backgammon_outcome::Ended) { let _: u32 = x.winner; let _: u32 = x.points; let _: String = x.how; let _: u32 = x.value; let _: Option<cutcard::api::backgammon_outcome::Turn> = x.last_turn; let _: Vec<cutcard::api::backgammon_outcome::Checkers> = x.checkers; }
fn _509(x: cutcard::api::backgammon_outcome::Step) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _510(x: cutcard::api::backgammon_outcome::Step) { let _: u32 = x.from_point; let _: u32 = x.to_point; let _: bool = x.hit; }
fn _511(x: cutcard::api::backgammon_outcome::Turn) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _512(x: cutcard::api::backgammon_outcome::Turn) { let _: u32 = x.seat; let _: Vec<u32> = x.dice; let _: Vec<cutcard::api::backgammon_outcome::Step> = x.steps; }
fn _513(x: cutcard::api::big_draw_outcome::Card) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _514(x: cutcard::api::big_draw_outcome::Card) { let _: Vec<u32> = x.numbers; let _: u32 = x.lines; }
fn _515(x: cutcard::api::big_draw_outcome::NumberedBox) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _516(x: cutcard::api::big_draw_outcome::NumberedBox) { let _: u32 = x.number; let _: String = x.prize; }
fn _517(x: cutcard::api::big_draw_outcome::Prize) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _518(x: cutcard::api::big_draw_outcome::Prize) { let _: String = x.amount; let _: bool = x.out; }
fn _519(x: cutcard::api::big_draw_outcome::Ticket) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _520(x: cutcard::api::big_draw_outcome::Ticket) { let _: Vec<cutcard::api::big_draw_outcome::NumberedBox> = x.boxes; let _: String = x.own_box; let _: Vec<cutcard::api::big_draw_outcome::Prize> = x.prizes; let _: u32 = x.balls_played; let _: u32 = x.opened; let _: u32 = x.multiplier; let _: String = x.offer; let _: String = x.state; }
fn _521(x: cutcard::api::blackjack_outcome::Hand) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _522(x: cutcard::api::blackjack_outcome::Hand) { let _: Vec<String> = x.cards; let _: u32 = x.points; let _: bool = x.soft; let _: bool = x.blackjack; let _: bool = x.doubled; let _: String = x.result; }
fn _523(x: cutcard::api::blackjack_outcome::Seat) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _524(x: cutcard::api::blackjack_outcome::Seat) { let _: u32 = x.seat; let _: Vec<cutcard::api::blackjack_outcome::Hand> = x.hands; let _: bool = x.insured; let _: Option<u32> = x.hand_in_play; }
fn _525(x: cutcard::api::bura_outcome::Ended) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _526(x: cutcard::api::bura_outcome::Ended) { let _: Option<u32> = x.winner; let _: u32 = x.points; let _: String = x.how; let _: Vec<cutcard::api::bura_outcome::Shown> = x.shown; let _: Option<cutcard::api::bura_outcome::Trick> = x.last_trick; }
fn _527(x: cutcard::api::bura_outcome::Shown) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _528(x: cutcard::api::bura_outcome::Shown) { let _: u32 = x.seat; let _: Vec<String> = x.cards; let _: u32 = x.card_points; }
fn _529(x: cutcard::api::bura_outcome::Trick) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _530(x: cutcard::api::bura_outcome::Trick) { let _: u32 = x.leader; let _: Vec<String> = x.lead; let _: Vec<String> = x.answer; let _: bool = x.passed; let _: u32 = x.taker; let _: u32 = x.refill; let _: Vec<String> = x.drawn; }
fn _531(x: cutcard::api::dominoes_outcome::Ended) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _532(x: cutcard::api::dominoes_outcome::Ended) { let _: Option<u32> = x.winner; let _: u32 = x.points; let _: String = x.how; let _: Vec<cutcard::api::dominoes_outcome::Left> = x.left; let _: Option<cutcard::api::dominoes_outcome::Turn> = x.last_turn; let _: Option<cutcard::api::dominoes_outcome::Layout> = x.layout; }
fn _533(x: cutcard::api::dominoes_outcome::Layout) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _534(x: cutcard::api::dominoes_outcome::Layout) { let _: Vec<String> = x.line; let _: Option<u32> = x.spinner; let _: Vec<String> = x.up; let _: Vec<String> = x.down; let _: std::collections::BTreeMap<String, u32> = x.ends; let _: u32 = x.count; }
fn _535(x: cutcard::api::dominoes_outcome::Left) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _536(x: cutcard::api::dominoes_outcome::Left) { let _: Vec<String> = x.tiles; let _: u32 = x.pips; }
fn _537(x: cutcard::api::dominoes_outcome::Turn) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _538(x: cutcard::api::dominoes_outcome::Turn) { let _: u32 = x.seat; let _: String = x.tile; let _: String = x.end; let _: u32 = x.scored; let _: u32 = x.draws; let _: Vec<String> = x.drawn; let _: bool = x.passed; }
fn _539(x: cutcard::api::event::Kind) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _540(x: cutcard::api::event::Kind) { use cutcard::api::event::Kind as E; match x { E::RoundOpened(_0) => { let _: cutcard::api::RoundOpened = _0; } E::SlipPlaced(_0) => { let _: cutcard::api::SlipPlaced = _0; } E::Drawn(_0) => { let _: cutcard::api::Drawn = _0; } E::Acted(_0) => { let _: cutcard::api::Acted = _0; } E::BetSettled(_0) => { let _: cutcard::api::BetSettled = _0; } E::RoundEnded(_0) => { let _: cutcard::api::RoundEnded = _0; } E::CutsAdded(_0) => { let _: cutcard::api::CutsAdded = _0; } E::BettingClosed(_0) => { let _: cutcard::api::BettingClosed = _0; } E::BetSold(_0) => { let _: cutcard::api::BetSold = _0; } E::SlipCancelled(_0) => { let _: cutcard::api::SlipCancelled = _0; } E::TimedOut(_0) => { let _: cutcard::api::TimedOut = _0; } E::PresenceSet(_0) => { let _: cutcard::api::PresenceSet = _0; } E::ClocksRestarted(_0) => { let _: cutcard::api::ClocksRestarted = _0; } E::RoundVoided(_0) => { let _: cutcard::api::RoundVoided = _0; } E::TableUpdated(_0) => { let _: cutcard::api::TableUpdated = _0; } E::TableClosing(_0) => { let _: cutcard::api::TableClosing = _0; } E::CallRefused(_0) => { let _: cutcard::api::CallRefused = _0; } E::CallBarred(_0) => { let _: cutcard::api::CallBarred = _0; } E::NothingCancelled(_0) => { let _: cutcard::api::NothingCancelled = _0; } E::RulesetInstalled(_0) => { let _: cutcard::api::RulesetInstalled = _0; } E::ServiceStarted(_0) => { let _: cutcard::api::ServiceStarted = _0; } E::StoreRestored(_0) => { let _: cutcard::api::StoreRestored = _0; } E::RoundAbandoned(_0) => { let _: cutcard::api::RoundAbandoned = _0; } E::Noted(_0) => { let _: cutcard::api::Noted = _0; } E::DrawsReported(_0) => { let _: cutcard::api::DrawsReported = _0; } E::DrawsRetracted(_0) => { let _: cutcard::api::DrawsRetracted = _0; } E::DrawsConfirmed(_0) => { let _: cutcard::api::DrawsConfirmed = _0; } E::ShoeChanged(_0) => { let _: cutcard::api::ShoeChanged = _0; } E::ResultOverdue(_0) => { let _: cutcard::api::ResultOverdue = _0; } E::CorrectionAsked(_0) => { let _: cutcard::api::CorrectionAsked = _0; } E::CorrectionNoted(_0) => { let _: cutcard::api::CorrectionNoted = _0; } E::BetAdjusted(_0) => { let _: cutcard::api::BetAdjusted = _0; } E::SettlingResumed(_0) => { let _: cutcard::api::SettlingResumed = _0; } E::BettingOpened(_0) => { let _: cutcard::api::BettingOpened = _0; } E::SeatTaken(_0) => { let _: cutcard::api::SeatTaken = _0; } E::SeatLeft(_0) => { let _: cutcard::api::SeatLeft = _0; } _ => {} } }
fn _541(x: cutcard::api::get_call_response::Result) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _542(x: cutcard::api::get_call_response::Result) { use cutcard::api::get_call_response::Result as E; match x { E::Answer(_0) => { let _: Box<cutcard::api::Answer> = _0; } E::Refusal(_0) => { let _: cutcard::api::Refusal = _0; } _ => {} } }
fn _543(x: cutcard::api::get_scoreboard_response::Result) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _544(x: cutcard::api::get_scoreboard_response::Result) { let _: u64 = x.round; let _: String = x.result; let _: Option<cutcard::api::Outcome> = x.outcome; }
fn _545(x: cutcard::api::log_place::Place) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _546(x: cutcard::api::log_place::Place) { use cutcard::api::log_place::Place as E; match x { E::Index(_0) => { let _: u64 = _0; } E::Time(_0) => { let _: prost_types::Timestamp = _0; } E::Cursor(_0) => { let _: String = _0; } _ => {} } }
fn _547(x: cutcard::api::noted::What) -> impl Clone + Default + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<i32, Error = prost::UnknownEnumValue> + std::fmt::Debug { x }
fn _548(x: cutcard::api::noted::What) { use cutcard::api::noted::What as E; match x { E::Unspecified => { } E::KeyCreated => { } E::KeyRevoked => { } E::ServiceStopped => { } E::HealthTestFailed => { } E::PlaySwitched => { } E::SelfCheckPassed => { } E::SelfCheckFailed => { } E::KeysRotated => { } _ => {} } }
fn _549(x: cutcard::api::outcome::Game) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _550(x: cutcard::api::outcome::Game) { use cutcard::api::outcome::Game as E; match x { E::Roulette(_0) => { let _: cutcard::api::RouletteOutcome = _0; } E::SicBo(_0) => { let _: cutcard::api::SicBoOutcome = _0; } E::Baccarat(_0) => { let _: cutcard::api::BaccaratOutcome = _0; } E::DragonTiger(_0) => { let _: cutcard::api::DragonTigerOutcome = _0; } E::Draw(_0) => { let _: cutcard::api::DrawOutcome = _0; } E::Blackjack(_0) => { let _: cutcard::api::BlackjackOutcome = _0; } E::BigDraw(_0) => { let _: cutcard::api::BigDrawOutcome = _0; } E::BigDrawSale(_0) => { let _: cutcard::api::BigDrawSale = _0; } E::CasinoStud(_0) => { let _: cutcard::api::PokerOutcome = _0; } E::CasinoHoldem(_0) => { let _: cutcard::api::PokerOutcome = _0; } E::ThreeCardBrag(_0) => { let _: cutcard::api::PokerOutcome = _0; } E::Wonderland(_0) => { let _: cutcard::api::WonderlandOutcome = _0; } E::Bura(_0) => { let _: cutcard::api::BuraOutcome = _0; } E::Backgammon(_0) => { let _: cutcard::api::BackgammonOutcome = _0; } E::Dominoes(_0) => { let _: cutcard::api::DominoesOutcome = _0; } _ => {} } }
fn _551(x: cutcard::api::poker_outcome::Hand) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _552(x: cutcard::api::poker_outcome::Hand) { let _: Vec<String> = x.cards; let _: u32 = x.face_down; let _: String = x.name; let _: Vec<String> = x.best; }
fn _553(x: cutcard::api::resolve_response::Result) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _554(x: cutcard::api::resolve_response::Result) { use cutcard::api::resolve_response::Result as E; match x { E::Answer(_0) => { let _: Box<cutcard::api::Answer> = _0; } E::Refusal(_0) => { let _: cutcard::api::Refusal = _0; } _ => {} } }
fn _555(x: cutcard::api::roads::Cell) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _556(x: cutcard::api::roads::Cell) { let _: u32 = x.column; let _: u32 = x.row; let _: String = x.mark; let _: u32 = x.ties; }
fn _557(x: cutcard::api::roulette_outcome::Lucky) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _558(x: cutcard::api::roulette_outcome::Lucky) { let _: String = x.pocket; let _: u32 = x.multiplier; }
fn _559(x: cutcard::api::ruleset::Preset) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _560(x: cutcard::api::ruleset::Preset) { let _: String = x.id; let _: String = x.name; let _: Option<cutcard::api::Limits> = x.limits; }
fn _561(x: cutcard::api::sic_bo_outcome::Lit) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _562(x: cutcard::api::sic_bo_outcome::Lit) { let _: String = x.spot; let _: u32 = x.multiplier; }
fn _563(x: cutcard::api::slip_placed::Bet) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _564(x: cutcard::api::slip_placed::Bet) { let _: String = x.spot; let _: String = x.stake; let _: u32 = x.seat; let _: Vec<u8> = x.secret; }
fn _565(x: cutcard::api::turn::Choice) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _566(x: cutcard::api::turn::Choice) { let _: u32 = x.seat; let _: String = x.action; let _: String = x.price; }
fn _567(x: cutcard::api::wonderland_outcome::BonusWheel) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _568(x: cutcard::api::wonderland_outcome::BonusWheel) { let _: u32 = x.spins; let _: Vec<cutcard::api::wonderland_outcome::Character> = x.characters; }
fn _569(x: cutcard::api::wonderland_outcome::Boost) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _570(x: cutcard::api::wonderland_outcome::Boost) { let _: u64 = x.by; let _: String = x.character; let _: u64 = x.value; }
fn _571(x: cutcard::api::wonderland_outcome::Character) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _572(x: cutcard::api::wonderland_outcome::Character) { let _: String = x.name; let _: u64 = x.value; }
fn _573(x: cutcard::api::wonderland_outcome::Die) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _574(x: cutcard::api::wonderland_outcome::Die) { let _: u32 = x.face; let _: String = x.cell; let _: u32 = x.award; }
fn _575(x: cutcard::api::wonderland_outcome::Grid) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _576(x: cutcard::api::wonderland_outcome::Grid) { let _: Vec<cutcard::api::wonderland_outcome::Row> = x.rows; let _: u32 = x.top; }
fn _577(x: cutcard::api::wonderland_outcome::Outer) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _578(x: cutcard::api::wonderland_outcome::Outer) { let _: String = x.sector; let _: String = x.total; let _: u32 = x.spins_left; }
fn _579(x: cutcard::api::wonderland_outcome::Respin) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _580(x: cutcard::api::wonderland_outcome::Respin) { let _: u32 = x.by; let _: u32 = x.multiplier; }
fn _581(x: cutcard::api::wonderland_outcome::Roll) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _582(x: cutcard::api::wonderland_outcome::Roll) { let _: Option<cutcard::api::wonderland_outcome::Die> = x.red; let _: Option<cutcard::api::wonderland_outcome::Die> = x.white; }
fn _583(x: cutcard::api::wonderland_outcome::Row) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _584(x: cutcard::api::wonderland_outcome::Row) { let _: Vec<String> = x.cells; }
fn _585(x: cutcard::api::wonderland_outcome::Soldiers) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _586(x: cutcard::api::wonderland_outcome::Soldiers) { let _: u32 = x.clubs; let _: u32 = x.diamonds; let _: u32 = x.hearts; let _: u32 = x.spades; }
fn _587(x: cutcard::api::wonderland_outcome::Step) -> impl Clone + Default + PartialEq + Send + Sync + prost::Message + std::fmt::Debug { x }
fn _588(x: cutcard::api::wonderland_outcome::Step) { let _: Option<cutcard::api::wonderland_outcome::step::Step> = x.step; }
fn _589(x: cutcard::api::wonderland_outcome::step::Step) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _590(x: cutcard::api::wonderland_outcome::step::Step) { use cutcard::api::wonderland_outcome::step::Step as E; match x { E::Wheel(_0) => { let _: String = _0; } E::Mystery(_0) => { let _: String = _0; } E::Respin(_0) => { let _: cutcard::api::wonderland_outcome::Respin = _0; } E::Caterpillar(_0) => { let _: u32 = _0; } E::Soldiers(_0) => { let _: cutcard::api::wonderland_outcome::Soldiers = _0; } E::BonusWheel(_0) => { let _: cutcard::api::wonderland_outcome::BonusWheel = _0; } E::Boost(_0) => { let _: cutcard::api::wonderland_outcome::Boost = _0; } E::ExtraSpin(_0) => { let _: u32 = _0; } E::Outer(_0) => { let _: cutcard::api::wonderland_outcome::Outer = _0; } E::Grid(_0) => { let _: cutcard::api::wonderland_outcome::Grid = _0; } E::Roll(_0) => { let _: cutcard::api::wonderland_outcome::Roll = _0; } _ => {} } }
fn _591(x: cutcard::approved::Approved) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug + std::str::FromStr<Err = cutcard::approved::BadApproved> { x }
fn _592(x: cutcard::approved::BadApproved) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _593(x: cutcard::audit::AbandonedBet) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _594(x: cutcard::audit::AbandonedBet) { let _: String = x.operator; let _: String = x.player; let _: String = x.bet; let _: String = x.table; let _: u64 = x.round; let _: String = x.spot; let _: String = x.currency; let _: String = x.staked; }
fn _595(x: cutcard::audit::AskedBy) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display { x }
fn _596(x: cutcard::audit::AskedBy) { let _: String = x.operator; let _: Option<String> = x.key; let _: Option<String> = x.role; }
fn _597(x: cutcard::audit::BadExport) -> impl From<std::io::Error> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _598(x: cutcard::audit::BadExport) { use cutcard::audit::BadExport as E; match x { E::Io(_0) => { let _: std::io::Error = _0; } E::NotExport(_0) => { let _: String = _0; } E::Version(_0) => { let _: u64 = _0; } E::Line { line: _line, why: _why } => { let _: u64 = _line; let _: String = _why; } E::Truncated { next: _next, size: _size } => { let _: u64 = _next; let _: u64 = _size; } E::OutOfOrder { line: _line, found: _found, expected: _expected } => { let _: u64 = _line; let _: u64 = _found; let _: String = _expected; } _ => {} } }
fn _599(x: cutcard::audit::BadProof) -> impl From<cutcard::audit::NotTheHouses> + From<cutcard::games::BadRuleset> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _600(x: cutcard::audit::BadProof) { use cutcard::audit::BadProof as E; match x { E::Empty => { } E::CutOff => { } E::NotJson(_0) => { let _: serde_json::Error = _0; } E::Export => { } E::NoVersion => { } E::Version(_0) => { let _: u64 = _0; } E::Field(_0) => { let _: String = _0; } E::Ruleset(_0) => { let _: cutcard::games::BadRuleset = _0; } E::Kept(_0) => { let _: cutcard::audit::NotTheHouses = _0; } E::RulesVersion(_0) => { let _: u32 = _0; } E::TooLarge => { } _ => {} } }
fn _601(x: cutcard::audit::BadScenario) -> impl From<cutcard::cards::BadShoe> + From<cutcard::fair::Error> + From<cutcard::games::Illegal> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _602(x: cutcard::audit::BadScenario) { use cutcard::audit::BadScenario as E; match x { E::Bets(_0) => { let _: cutcard::games::Illegal = _0; } E::Shoe(_0) => { let _: cutcard::cards::BadShoe = _0; } E::Openings(_0) => { let _: cutcard::fair::Error = _0; } E::TooManyCuts => { } E::Draw(_0) => { let _: String = _0; } E::Action { number: _number, action: _action, why: _why } => { let _: usize = _number; let _: String = _action; let _: cutcard::games::Illegal = _why; } _ => {} } }
fn _603(x: cutcard::audit::CannotAudit) -> impl From<cutcard::audit::BadExport> + From<cutcard::audit::NotTheHouses> + From<cutcard::games::BadRuleset> + From<std::io::Error> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _604(x: cutcard::audit::CannotAudit) { use cutcard::audit::CannotAudit as E; match x { E::Export(_0) => { let _: cutcard::audit::BadExport = _0; } E::Kept(_0) => { let _: cutcard::audit::NotTheHouses = _0; } E::Ruleset(_0) => { let _: cutcard::games::BadRuleset = _0; } E::Scratch(_0) => { let _: std::io::Error = _0; } E::Unknown(_0) => { let _: String = _0; } _ => {} } }
fn _605(x: cutcard::audit::Check) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _606(x: cutcard::audit::Check) { let _: cutcard::audit::Step = x.step; let _: String = x.detail; }
fn _607(x: cutcard::audit::Corrected) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _608(x: cutcard::audit::Corrected) { let _: String = x.table; let _: u64 = x.round; let _: String = x.at; let _: cutcard::audit::AskedBy = x.asked_by; let _: Option<cutcard::audit::AskedBy> = x.first_asked_by; let _: String = x.reason; let _: Vec<String> = x.before; let _: Vec<String> = x.draws; let _: bool = x.in_force; let _: std::collections::BTreeMap<String, cutcard::audit::Moved> = x.moved; }
fn _609(x: cutcard::audit::Draws) -> impl Send + Sync + std::fmt::Debug { x }
fn _610(x: cutcard::audit::Draws) { use cutcard::audit::Draws as E; match x { E::Given(_0) => { let _: String = _0; } E::Fair(_0) => { let _: cutcard::fair::Keys = _0; } _ => {} } }
fn _611(x: cutcard::audit::Entry) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _612(x: cutcard::audit::Entry) { use cutcard::audit::Entry as E; match x { E::Ruleset(_0) => { let _: String = _0; } E::Settings(_0) => { let _: Box<cutcard::api::TableSettings> = _0; } E::Earlier(_0) => { let _: cutcard::api::Event = _0; } E::Event(_0, _1) => { let _: u64 = _0; let _: cutcard::api::Event = _1; } E::Recalled(_0) => { let _: cutcard::api::Event = _0; } _ => {} } }
fn _613(x: cutcard::audit::Failure) -> impl Send + Sync + serde::Serialize + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _614(x: cutcard::audit::Failure) { let _: cutcard::audit::Step = x.step; let _: String = x.problem; }
fn _615(x: cutcard::audit::Finding) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display { x }
fn _616(x: cutcard::audit::Finding) { let _: cutcard::audit::Offence = x.offence; let _: Option<String> = x.table; let _: Option<u64> = x.round; let _: String = x.detail; }
fn _617(x: cutcard::audit::Kept) -> impl Clone + Default + Send + Sync + std::fmt::Debug { x }
fn _618(x: cutcard::audit::Kept) { let _: Option<cutcard::log::VerifierKey> = x.key; let _: Vec<cutcard::log::Checkpoint> = x.checkpoints; let _: Vec<cutcard::audit::Receipt> = x.receipts; let _: Option<cutcard::log::Witnesses> = x.witnesses; }
fn _619(x: cutcard::audit::KeyChange) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _620(x: cutcard::audit::KeyChange) { let _: String = x.old; let _: String = x.new; let _: Option<u64> = x.leaked_from; }
fn _621(x: cutcard::audit::Moved) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _622(x: cutcard::audit::Moved) { let _: String = x.to_players; let _: String = x.from_players; }
fn _623(x: cutcard::audit::NotTheHouses) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _624(x: cutcard::audit::Offence) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display { x }
fn _625(x: cutcard::audit::Offence) { use cutcard::audit::Offence as E; match x { E::BadSignature => { } E::AlteredExport => { } E::TruncatedExport => { } E::TwoHistories => { } E::UnloggedReceipt => { } E::MissingRound => { } E::MissingEvent => { } E::SwappedSeed => { } E::Redrawn => { } E::WrongPaytable => { } E::WrongShoe => { } E::ChangedOutcome => { } E::WrongPayout => { } E::UnsettledBet => { } E::LateBet => { } E::LateCut => { } E::RepeatedCall => { } E::IllegalEvent => { } E::OlderRules => { } E::WrongAdjustment => { } _ => {} } }
fn _626(x: cutcard::audit::OpenRound) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _627(x: cutcard::audit::OpenRound) { let _: String = x.table; let _: u64 = x.round; let _: String = x.since; let _: std::collections::BTreeMap<String, String> = x.stakes; }
fn _628(x: cutcard::audit::Proof) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug + std::str::FromStr<Err = cutcard::audit::BadProof> { x }
fn _629(x: cutcard::audit::Receipt) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::log::BadNote> { x }
fn _630(x: cutcard::audit::Report) -> impl Default + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _631(x: cutcard::audit::Report) { let _: String = x.origin; let _: String = x.signer; let _: String = x.checkpoint; let _: u64 = x.from; let _: u64 = x.to; let _: u64 = x.rounds; let _: u64 = x.offences; let _: Vec<cutcard::audit::Finding> = x.findings; let _: Vec<String> = x.unchecked; let _: Vec<String> = x.warnings; let _: Vec<cutcard::audit::Totals> = x.totals; let _: Vec<cutcard::audit::Totals> = x.unverified_totals; let _: std::collections::BTreeMap<u32, u64> = x.rules_versions; let _: Vec<cutcard::audit::RulesetUse> = x.rulesets; let _: u64 = x.void_rounds; let _: u64 = x.voids_with_bets; let _: Vec<cutcard::audit::Void> = x.voids; let _: Vec<cutcard::audit::VoidMoney> = x.void_totals; let _: Vec<cutcard::audit::VoidMoney> = x.cancellation_totals; let _: Vec<cutcard::audit::VoidMoney> = x.refunds_without_result; let _: Vec<cutcard::audit::OpenRound> = x.open_rounds; let _: cutcard::audit::Studios = x.studios; let _: Vec<cutcard::audit::Restore> = x.restores; let _: Vec<cutcard::audit::AbandonedBet> = x.abandoned_bets; let _: std::collections::BTreeMap<String, u64> = x.refusals; let _: std::collections::BTreeSet<String> = x.builds; let _: Vec<cutcard::audit::KeyChange> = x.key_changes; let _: Option<cutcard::log::Vouched> = x.vouched; }
fn _632(x: cutcard::audit::Restore) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _633(x: cutcard::audit::Restore) { let _: u64 = x.index; let _: String = x.at; let _: u64 = x.epoch; let _: Option<u64> = x.signed_before; }
fn _634(x: cutcard::audit::Retracted) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _635(x: cutcard::audit::Retracted) { let _: String = x.table; let _: u64 = x.round; let _: String = x.at; let _: cutcard::audit::AskedBy = x.asked_by; let _: String = x.reason; let _: Vec<String> = x.draws; let _: std::collections::BTreeMap<String, cutcard::audit::Moved> = x.moved; }
fn _636(x: cutcard::audit::RulesetUse) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _637(x: cutcard::audit::RulesetUse) { let _: String = x.id; let _: String = x.hash; let _: bool = x.built_in; let _: u64 = x.rounds; }
fn _638(x: cutcard::audit::Scenario) -> impl Send + Sync + std::fmt::Debug { x }
fn _639(x: cutcard::audit::Scenario) { let _: cutcard::games::Ruleset = x.ruleset; let _: cutcard::audit::Draws = x.draws; let _: Option<String> = x.shoe; let _: cutcard::money::Currency = x.currency; let _: Vec<(String, cutcard::money::Amount)> = x.bets; let _: Vec<String> = x.actions; }
fn _640(x: cutcard::audit::Settled) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _641(x: cutcard::audit::Settled) { let _: Option<String> = x.key; let _: Vec<String> = x.draws; let _: serde_json::Value = x.outcome; let _: Vec<String> = x.actions; let _: Vec<cutcard::audit::SettledBet> = x.bets; }
fn _642(x: cutcard::audit::SettledBet) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _643(x: cutcard::audit::SettledBet) { let _: u32 = x.seat; let _: String = x.spot; let _: String = x.staked; let _: String = x.returned; let _: String = x.line; let _: Vec<String> = x.sale_draws; let _: Vec<String> = x.draws; }
fn _644(x: cutcard::audit::Step) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display { x }
fn _645(x: cutcard::audit::Step) { use cutcard::audit::Step as E; match x { E::Commitment => { } E::Cuts => { } E::Key => { } E::Bets => { } E::Actions => { } E::Draws => { } E::Outcome => { } E::Payouts => { } E::Log => { } E::Receipts => { } E::Corrections => { } E::Witnesses => { } _ => {} } }
fn _646(x: cutcard::audit::Studios) -> impl Clone + Default + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _647(x: cutcard::audit::Studios) { let _: u64 = x.rounds; let _: std::collections::BTreeMap<String, u64> = x.draws_by; let _: Vec<cutcard::audit::Retracted> = x.retractions; let _: Vec<cutcard::audit::Corrected> = x.corrections; let _: std::collections::BTreeMap<String, std::collections::BTreeMap<String, String>> = x.adjusted; }
fn _648(x: cutcard::audit::Totals) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _649(x: cutcard::audit::Totals) { let _: String = x.operator; let _: String = x.currency; let _: u64 = x.settlements; let _: String = x.staked; let _: String = x.returned; let _: String = x.refunded; let _: String = x.open; }
fn _650(x: cutcard::audit::Verification) -> impl Default + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _651(x: cutcard::audit::Verification) { let _: Vec<cutcard::audit::Check> = x.checks; let _: Option<cutcard::audit::Failure> = x.failure; let _: Option<cutcard::fair::Assurance> = x.assurance; let _: Vec<String> = x.attested; let _: Option<cutcard::log::Vouched> = x.vouched; let _: Vec<String> = x.unchecked; let _: Vec<String> = x.warnings; }
fn _652(x: cutcard::audit::Void) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _653(x: cutcard::audit::Void) { let _: String = x.table; let _: u64 = x.round; let _: String = x.reason; let _: bool = x.after_draw; let _: Vec<cutcard::audit::VoidMoney> = x.money; let _: Option<cutcard::audit::AskedBy> = x.asked_by; }
fn _654(x: cutcard::audit::VoidMoney) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _655(x: cutcard::audit::VoidMoney) { let _: String = x.currency; let _: String = x.refunded; let _: Option<String> = x.would_have_returned; let _: Option<String> = x.could_have_returned; }
fn _656(x: cutcard::cards::BadCards) -> impl Clone + Eq + From<cutcard::cards::UnknownCard> + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _657(x: cutcard::cards::BadCards) { use cutcard::cards::BadCards as E; match x { E::Unknown(_0) => { let _: cutcard::cards::UnknownCard = _0; } E::Twice(_0) => { let _: cutcard::cards::Card = _0; } _ => {} } }
fn _658(x: cutcard::cards::BadShoe) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _659(x: cutcard::cards::BadShoe) { use cutcard::cards::BadShoe as E; match x { E::Spelling => { } E::TooMany { card: _card, count: _count, decks: _decks } => { let _: cutcard::cards::Card = _card; let _: u8 = _count; let _: u8 = _decks; } E::TooFew { left: _left, refill_below: _refill_below } => { let _: u32 = _left; let _: u32 = _refill_below; } E::Unwanted => { } _ => {} } }
fn _660(x: cutcard::cards::BragClass) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + cutcard::cards::HandClass + std::fmt::Debug + std::hash::Hash { x }
fn _661(x: cutcard::cards::BragClass) { use cutcard::cards::BragClass as E; match x { E::HighCard => { } E::Pair => { } E::Flush => { } E::Run => { } E::RunningFlush => { } E::Prial => { } } }
fn _662(x: cutcard::cards::BragRank) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + cutcard::cards::HandRank<Class = cutcard::cards::BragClass> + std::fmt::Debug + std::hash::Hash { x }
fn _663(x: cutcard::cards::Card) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::str::FromStr<Err = cutcard::cards::UnknownCard> { x }
fn _664(x: cutcard::cards::CardSet) -> impl Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash + std::iter::FromIterator<cutcard::cards::Card> + std::ops::BitOr<Output = cutcard::cards::CardSet> + std::str::FromStr<Err = cutcard::cards::BadCards> { x }
fn _665(x: cutcard::cards::PokerClass) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + cutcard::cards::HandClass + std::fmt::Debug + std::hash::Hash { x }
fn _666(x: cutcard::cards::PokerClass) { use cutcard::cards::PokerClass as E; match x { E::HighCard => { } E::Pair => { } E::TwoPair => { } E::ThreeOfAKind => { } E::Straight => { } E::Flush => { } E::FullHouse => { } E::FourOfAKind => { } E::StraightFlush => { } E::RoyalFlush => { } } }
fn _667(x: cutcard::cards::PokerRank) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + cutcard::cards::HandRank<Class = cutcard::cards::PokerClass> + std::fmt::Debug + std::hash::Hash { x }
fn _668(x: cutcard::cards::Rank) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash { x }
fn _669(x: cutcard::cards::Rank) { use cutcard::cards::Rank as E; match x { E::Two => { } E::Three => { } E::Four => { } E::Five => { } E::Six => { } E::Seven => { } E::Eight => { } E::Nine => { } E::Ten => { } E::Jack => { } E::Queen => { } E::King => { } E::Ace => { } } }
fn _670(x: cutcard::cards::Shoe) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::cards::BadShoe> { x }
fn _671(x: cutcard::cards::ShoeRule) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _672(x: cutcard::cards::ShoeRule) { let _: u8 = x.decks; let _: u32 = x.refill_below; }
fn _673(x: cutcard::cards::Suit) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash { x }
fn _674(x: cutcard::cards::Suit) { use cutcard::cards::Suit as E; match x { E::Clubs => { } E::Diamonds => { } E::Hearts => { } E::Spades => { } } }
fn _675(x: cutcard::cards::UnknownCard) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _676(x: cutcard::cards::UnknownCard) { let _: String = x.0; let cutcard::cards::UnknownCard(_0) = &x; }
fn _677(x: cutcard::fair::Assurance) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug { x }
fn _678(x: cutcard::fair::Assurance) { use cutcard::fair::Assurance as E; match x { E::NoCut => { } E::Seed => { } E::Sha256 => { } E::Drand => { } _ => {} } }
fn _679(x: cutcard::fair::BetTag) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { x }
fn _680(x: cutcard::fair::BetTag) { let _: cutcard::fair::Digest = x.0; let cutcard::fair::BetTag(_0) = &x; }
fn _681(x: cutcard::fair::Cut) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::fair::Error> { x }
fn _682(x: cutcard::fair::Cut) { use cutcard::fair::Cut as E; match x { E::Seed(_0) => { let _: Vec<u8> = _0; } E::Sha256(_0) => { let _: cutcard::fair::Digest = _0; } E::Drand(_0) => { let _: u64 = _0; } _ => {} } }
fn _683(x: cutcard::fair::Digest) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<&'static [u8], Error = cutcard::fair::Error> + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::str::FromStr<Err = cutcard::fair::Error> { x }
fn _684(x: cutcard::fair::Digest) { let _: [u8; 32] = x.0; let cutcard::fair::Digest(_0) = &x; }
fn _685(x: cutcard::fair::Error) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _686(x: cutcard::fair::Error) { use cutcard::fair::Error as E; match x { E::Malformed { what: _what, form: _form } => { let _: &'static str = _what; let _: &'static str = _form; } E::OpeningCount { needed: _needed, given: _given } => { let _: usize = _needed; let _: usize = _given; } E::WrongOpening { cut: _cut, opening: _opening, why: _why } => { let _: cutcard::fair::Cut = _cut; let _: cutcard::fair::Opening = _opening; let _: &'static str = _why; } _ => {} } }
fn _687(x: cutcard::fair::Key) -> impl From<[u8; 32]> + Send + Sync + std::fmt::Debug { x }
fn _688(x: cutcard::fair::Keys) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _689(x: cutcard::fair::Keys) { let _: cutcard::fair::Seed = x.seed; let _: cutcard::fair::Digest = x.commitment; let _: Vec<cutcard::fair::Cut> = x.cuts; let _: Vec<cutcard::fair::Opening> = x.openings; let cutcard::fair::Keys { seed: _seed, commitment: _commitment, cuts: _cuts, openings: _openings } = &x; }
fn _690(x: cutcard::fair::Opening) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::fair::Error> { x }
fn _691(x: cutcard::fair::Origin) -> impl Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::str::FromStr<Err = cutcard::fair::Error> { x }
fn _692(x: cutcard::fair::Purpose) -> impl std::fmt::Display { x }
fn _693(x: cutcard::fair::Seed) -> impl Clone + From<[u8; 32]> + Send + Sync + TryFrom<&'static [u8], Error = cutcard::fair::Error> + std::fmt::Debug + std::str::FromStr<Err = cutcard::fair::Error> { x }
fn _694(x: cutcard::fair::Stream) -> impl Send + Sync + cutcard::games::Chance + std::fmt::Debug { x }
fn _695(x: cutcard::fair::TableId) -> impl Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::str::FromStr<Err = cutcard::fair::Error> { x }
fn _696(x: cutcard::games::BadRuleset) -> impl Clone + Eq + From<toml::de::Error> + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _697(x: cutcard::games::BetNo) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { x }
fn _698(x: cutcard::games::BetNo) { let _: usize = x.0; let cutcard::games::BetNo(_0) = &x; }
fn _699(x: cutcard::games::Illegal) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _700(x: cutcard::games::Illegal) { let _: String = x.0; let cutcard::games::Illegal(_0) = &x; }
fn _701(x: cutcard::games::Limited) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _702(x: cutcard::games::Limited) { use cutcard::games::Limited as E; match x { E::InTotal => { } E::AsSideBet => { } E::PerSpot => { } E::PerBet => { } _ => {} } }
fn _703(x: cutcard::games::Line) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash { x }
fn _704(x: cutcard::games::Line) { let _: &'static str = x.name; let _: Option<u32> = x.number; let cutcard::games::Line { name: _name, number: _number } = &x; }
fn _705(x: cutcard::games::NoAction) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _706(x: cutcard::games::NoAction) { use cutcard::games::NoAction as E; match x {  } }
fn _707(x: cutcard::games::Payout) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _708(x: cutcard::games::Payout) { let _: cutcard::money::Amount = x.returned; let _: cutcard::games::Line = x.line; let cutcard::games::Payout { returned: _returned, line: _line } = &x; }
fn _709(x: cutcard::games::Rules) -> impl Clone + Send + Sync { x }
fn _710(x: cutcard::games::Rules) { use cutcard::games::Rules as E; match x { E::Roulette(_0) => { let _: std::sync::Arc<cutcard::games::roulette::Roulette> = _0; } E::SicBo(_0) => { let _: std::sync::Arc<cutcard::games::sic_bo::SicBo> = _0; } E::Baccarat(_0) => { let _: std::sync::Arc<cutcard::games::baccarat::Baccarat> = _0; } E::DragonTiger(_0) => { let _: std::sync::Arc<cutcard::games::dragon_tiger::DragonTiger> = _0; } E::CasinoStud(_0) => { let _: std::sync::Arc<cutcard::games::poker::Poker<cutcard::games::poker::Stud>> = _0; } E::CasinoHoldem(_0) => { let _: std::sync::Arc<cutcard::games::poker::Poker<cutcard::games::poker::Holdem>> = _0; } E::ThreeCardBrag(_0) => { let _: std::sync::Arc<cutcard::games::poker::Poker<cutcard::games::poker::Brag>> = _0; } E::Wonderland(_0) => { let _: std::sync::Arc<cutcard::games::wonderland::Wonderland> = _0; } E::Draw(_0) => { let _: std::sync::Arc<cutcard::games::draw::Draw> = _0; } E::Blackjack(_0) => { let _: std::sync::Arc<cutcard::games::blackjack::Blackjack> = _0; } E::BlackjackUnlimited(_0) => { let _: std::sync::Arc<cutcard::games::blackjack::Unlimited> = _0; } E::BigDraw(_0) => { let _: std::sync::Arc<cutcard::games::big_draw::BigDraw> = _0; } E::Bura(_0) => { let _: std::sync::Arc<cutcard::games::matches::Match<cutcard::games::bura::Bura>> = _0; } E::Backgammon(_0) => { let _: std::sync::Arc<cutcard::games::matches::Match<cutcard::games::backgammon::Backgammon>> = _0; } E::Dominoes(_0) => { let _: std::sync::Arc<cutcard::games::matches::Match<cutcard::games::dominoes::Dominoes>> = _0; } _ => {} } }
fn _711(x: cutcard::games::Ruleset) -> impl Clone + Send + Sync + std::fmt::Debug + std::str::FromStr<Err = cutcard::games::BadRuleset> { x }
fn _712(x: cutcard::games::Seat) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { x }
fn _713(x: cutcard::games::Seat) { let _: u32 = x.0; let cutcard::games::Seat(_0) = &x; }
fn _714(x: cutcard::games::Seating) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _715(x: cutcard::games::Seating) { use cutcard::games::Seating as E; match x { E::Open => { } E::Seats(_0) => { let _: u32 = _0; } E::Match => { } } }
fn _716(x: cutcard::games::Turn) -> impl Clone + Default + Send + Sync + std::fmt::Debug { x }
fn _717(x: cutcard::games::Weighted) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _718(x: cutcard::games::baccarat::Baccarat) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::baccarat::Spot, Action = cutcard::games::NoAction, Round = cutcard::games::baccarat::Coup> + std::fmt::Debug { x }
fn _719(x: cutcard::games::baccarat::Coup) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { x }
fn _720(x: cutcard::games::baccarat::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _721(x: cutcard::games::baccarat::Spot) { use cutcard::games::baccarat::Spot as E; match x { E::Player => { } E::Banker => { } E::Tie => { } E::PlayerPair => { } E::BankerPair => { } E::Big => { } E::Small => { } E::EitherPair => { } E::PerfectPair => { } E::PlayerBonus => { } E::BankerBonus => { } E::SuperSix => { } E::Egalite0 => { } E::Egalite1 => { } E::Egalite2 => { } E::Egalite3 => { } E::Egalite4 => { } E::Egalite5 => { } E::Egalite6 => { } E::Egalite7 => { } E::Egalite8 => { } E::Egalite9 => { } _ => {} } }
fn _722(x: cutcard::games::backgammon::Backgammon) -> impl Send + Sync + std::fmt::Debug { x }
fn _723(x: cutcard::games::backgammon::Position) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug { x }
fn _724(x: cutcard::games::backgammon::Position) { let _: [u8; 25] = x.mover; let _: [u8; 25] = x.opponent; let cutcard::games::backgammon::Position { mover: _mover, opponent: _opponent } = &x; }
fn _725(x: cutcard::games::backgammon::State) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _726(x: cutcard::games::big_draw::Action) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _727(x: cutcard::games::big_draw::Action) { use cutcard::games::big_draw::Action as E; match x { E::Buy => { } E::Stop => { } E::Deal => { } E::NoDeal => { } E::Swap(_0) => { let _: u8 = _0; } } }
fn _728(x: cutcard::games::big_draw::BigDraw) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::big_draw::Spot, Action = cutcard::games::big_draw::Action, Round = cutcard::games::big_draw::Round> + std::fmt::Debug { x }
fn _729(x: cutcard::games::big_draw::Boost) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _730(x: cutcard::games::big_draw::Round) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _731(x: cutcard::games::big_draw::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _732(x: cutcard::games::big_draw::Spot) { use cutcard::games::big_draw::Spot as E; match x { E::Ticket => { } E::MiniDraw => { } E::Boost(_0) => { let _: cutcard::games::big_draw::Boost = _0; } } }
fn _733(x: cutcard::games::big_draw::Ticket) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _734(x: cutcard::games::blackjack::Action) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _735(x: cutcard::games::blackjack::Action) { use cutcard::games::blackjack::Action as E; match x { E::Hit => { } E::Stand => { } E::Double => { } E::Split => { } E::Insure => { } E::Decline => { } E::Surrender => { } _ => {} } }
fn _736(x: cutcard::games::blackjack::Blackjack) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::blackjack::Spot, Action = cutcard::games::blackjack::Action, Round = cutcard::games::blackjack::Round> + std::fmt::Debug { x }
fn _737(x: cutcard::games::blackjack::Crowd) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _738(x: cutcard::games::blackjack::Hand) -> impl Clone + Default + Send + Sync + std::fmt::Debug { x }
fn _739(x: cutcard::games::blackjack::Round) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _740(x: cutcard::games::blackjack::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _741(x: cutcard::games::blackjack::Spot) { use cutcard::games::blackjack::Spot as E; match x { E::Main => { } E::PerfectPairs => { } E::TwentyOnePlusThree => { } E::TopThree => { } E::LuckyLucky => { } E::Buster => { } E::Insurance => { } E::Behind => { } _ => {} } }
fn _742(x: cutcard::games::blackjack::Standing) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { x }
fn _743(x: cutcard::games::blackjack::Standing) { use cutcard::games::blackjack::Standing as E; match x { E::Bust => { } E::Points(_0) => { let _: u8 = _0; } E::Blackjack => { } } }
fn _744(x: cutcard::games::blackjack::Total) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { x }
fn _745(x: cutcard::games::blackjack::Unlimited) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::blackjack::Spot, Action = cutcard::games::blackjack::Action, Round = cutcard::games::blackjack::Crowd> + std::fmt::Debug { x }
fn _746(x: cutcard::games::bura::Bura) -> impl Send + Sync + std::fmt::Debug { x }
fn _747(x: cutcard::games::bura::State) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _748(x: cutcard::games::dominoes::Dominoes) -> impl Send + Sync + std::fmt::Debug { x }
fn _749(x: cutcard::games::dominoes::Lay) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _750(x: cutcard::games::dominoes::State) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _751(x: cutcard::games::dragon_tiger::DragonTiger) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::dragon_tiger::Spot, Action = cutcard::games::NoAction, Round = [cutcard::cards::Card; 2]> + std::fmt::Debug { x }
fn _752(x: cutcard::games::dragon_tiger::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _753(x: cutcard::games::dragon_tiger::Spot) { use cutcard::games::dragon_tiger::Spot as E; match x { E::Dragon => { } E::Tiger => { } E::Tie => { } E::SuitedTie => { } E::DragonBig => { } E::DragonSmall => { } E::DragonOdd => { } E::DragonEven => { } E::TigerBig => { } E::TigerSmall => { } E::TigerOdd => { } E::TigerEven => { } _ => {} } }
fn _754(x: cutcard::games::draw::Draw) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + cutcard::games::Game<Spot = std::convert::Infallible, Action = cutcard::games::NoAction, Round = Vec<usize>> + std::fmt::Debug { x }
fn _755(x: cutcard::games::draw::Draw) { use cutcard::games::draw::Draw as E; match x { E::Dice { dice: _dice, faces: _faces } => { let _: u32 = _dice; let _: u32 = _faces; } E::Shoe { decks: _decks } => { let _: u32 = _decks; } E::Balls { drawn: _drawn, balls: _balls } => { let _: u32 = _drawn; let _: u32 = _balls; } _ => {} } }
fn _756(x: cutcard::games::matches::Rake) -> impl Send + Sync + TryFrom<Vec<cutcard::games::matches::Tier>, Error = cutcard::games::Illegal> + std::fmt::Debug { x }
fn _757(x: cutcard::games::matches::Tier) -> impl Send + Sync + std::fmt::Debug { x }
fn _758(x: cutcard::games::matches::Tier) { let _: Option<cutcard::money::ByCurrency> = x.up_to; let _: cutcard::money::Odds = x.percent; }
fn _759(x: cutcard::games::poker::Action) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _760(x: cutcard::games::poker::Action) { use cutcard::games::poker::Action as E; match x { E::Call => { } E::Play => { } E::Fold => { } _ => {} } }
fn _761(x: cutcard::games::poker::Bonus) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _762(x: cutcard::games::poker::Bonus) { let cutcard::games::poker::Bonus = &x; }
fn _763(x: cutcard::games::poker::Brag) -> impl Send + Sync + cutcard::games::poker::Variant<Rank = cutcard::cards::BragRank, Side = cutcard::games::poker::BragSide> + std::fmt::Debug { x }
fn _764(x: cutcard::games::poker::BragSide) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _765(x: cutcard::games::poker::BragSide) { use cutcard::games::poker::BragSide as E; match x { E::PairPlus => { } E::PokerPlus => { } } }
fn _766(x: cutcard::games::poker::Deal) -> impl Clone + Default + Send + Sync + std::fmt::Debug { x }
fn _767(x: cutcard::games::poker::Deal) { let _: arrayvec::ArrayVec<cutcard::cards::Card, 5> = x.player; let _: arrayvec::ArrayVec<cutcard::cards::Card, 5> = x.dealer; let _: arrayvec::ArrayVec<cutcard::cards::Card, 5> = x.board; let cutcard::games::poker::Deal { player: _player, dealer: _dealer, board: _board } = &x; }
fn _768(x: cutcard::games::poker::FivePlusOne) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _769(x: cutcard::games::poker::FivePlusOne) { let cutcard::games::poker::FivePlusOne = &x; }
fn _770(x: cutcard::games::poker::Holdem) -> impl Send + Sync + cutcard::games::poker::Variant<Rank = cutcard::cards::PokerRank, Side = cutcard::games::poker::Bonus> + std::fmt::Debug { x }
fn _771(x: cutcard::games::poker::Layout) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { x }
fn _772(x: cutcard::games::poker::Layout) { let _: usize = x.hand; let _: usize = x.board; }
fn _773(x: cutcard::games::poker::Round) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _774(x: cutcard::games::poker::Showdown) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _775(x: cutcard::games::poker::Showdown) { use cutcard::games::poker::Showdown as E; match x { E::Unqualified => { } E::Won => { } E::Tied => { } E::Lost => { } } }
fn _776(x: cutcard::games::poker::Stud) -> impl Send + Sync + cutcard::games::poker::Variant<Rank = cutcard::cards::PokerRank, Side = cutcard::games::poker::FivePlusOne> + std::fmt::Debug { x }
fn _777(x: cutcard::games::roulette::Area) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _778(x: cutcard::games::roulette::Lucky) -> impl Send + Sync + std::fmt::Debug { x }
fn _779(x: cutcard::games::roulette::Lucky) { let _: cutcard::games::Weighted = x.count; let _: cutcard::games::Weighted = x.multiplier; }
fn _780(x: cutcard::games::roulette::Pocket) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _781(x: cutcard::games::roulette::Roulette) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::roulette::Spot, Action = cutcard::games::NoAction, Round = cutcard::games::roulette::Spin> + std::fmt::Debug { x }
fn _782(x: cutcard::games::roulette::Spin) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _783(x: cutcard::games::roulette::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _784(x: cutcard::games::roulette::Spot) { use cutcard::games::roulette::Spot as E; match x { E::Layout(_0) => { let _: cutcard::games::roulette::Area = _0; } E::Spread(_0) => { let _: cutcard::games::roulette::Spread = _0; } E::Track(_0) => { let _: cutcard::games::roulette::Track = _0; } _ => {} } }
fn _785(x: cutcard::games::roulette::Spread) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _786(x: cutcard::games::roulette::Track) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _787(x: cutcard::games::sic_bo::Roll) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _788(x: cutcard::games::sic_bo::SicBo) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::sic_bo::Spot, Action = cutcard::games::NoAction, Round = cutcard::games::sic_bo::Roll> + std::fmt::Debug { x }
fn _789(x: cutcard::games::sic_bo::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _790(x: cutcard::games::wonderland::Bonus) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _791(x: cutcard::games::wonderland::Bonus) { use cutcard::games::wonderland::Bonus as E; match x { E::CardSoldiers => { } E::Caterpillar => { } E::Respin => { } } }
fn _792(x: cutcard::games::wonderland::Choice) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _793(x: cutcard::games::wonderland::Choice) { use cutcard::games::wonderland::Choice as E; match x { E::Suit(_0) => { let _: cutcard::cards::Suit = _0; } E::Die(_0) => { let _: cutcard::games::wonderland::Die = _0; } _ => {} } }
fn _794(x: cutcard::games::wonderland::Die) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _795(x: cutcard::games::wonderland::Die) { use cutcard::games::wonderland::Die as E; match x { E::Red => { } E::White => { } } }
fn _796(x: cutcard::games::wonderland::Grid) -> impl Send + Sync + std::fmt::Debug { x }
fn _797(x: cutcard::games::wonderland::Mystery) -> impl Send + Sync + std::fmt::Debug { x }
fn _798(x: cutcard::games::wonderland::Outer) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _799(x: cutcard::games::wonderland::Outer) { use cutcard::games::wonderland::Outer as E; match x { E::Character(_0) => { let _: u32 = _0; } E::Times(_0) => { let _: cutcard::money::Odds = _0; } } }
fn _800(x: cutcard::games::wonderland::Prize) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _801(x: cutcard::games::wonderland::Prize) { use cutcard::games::wonderland::Prize as E; match x { E::Number(_0) => { let _: u32 = _0; } E::MagicDice(_0) => { let _: u32 = _0; } E::WonderSpins(_0, _1) => { let _: u32 = _0; let _: cutcard::games::wonderland::Total = _1; } E::Mystery(_0, _1) => { let _: cutcard::games::wonderland::Bonus = _0; let _: u32 = _1; } } }
fn _802(x: cutcard::games::wonderland::Round) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _803(x: cutcard::games::wonderland::Sector) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _804(x: cutcard::games::wonderland::Sector) { use cutcard::games::wonderland::Sector as E; match x { E::Bet(_0) => { let _: cutcard::games::wonderland::Spot = _0; } E::Mystery => { } } }
fn _805(x: cutcard::games::wonderland::Spot) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _806(x: cutcard::games::wonderland::Spot) { use cutcard::games::wonderland::Spot as E; match x { E::Number(_0) => { let _: u32 = _0; } E::MagicDice => { } E::WonderSpins(_0) => { let _: u32 = _0; } } }
fn _807(x: cutcard::games::wonderland::Total) -> impl Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display { x }
fn _808(x: cutcard::games::wonderland::Total) { let _: u128 = x.0; let cutcard::games::wonderland::Total(_0) = &x; }
fn _809(x: cutcard::games::wonderland::Wheel) -> impl Send + Sync + std::fmt::Debug { x }
fn _810(x: cutcard::games::wonderland::WonderSpins) -> impl Send + Sync + std::fmt::Debug { x }
fn _811(x: cutcard::games::wonderland::Wonderland) -> impl Send + Sync + cutcard::games::Game<Spot = cutcard::games::wonderland::Spot, Action = cutcard::games::wonderland::Choice, Round = cutcard::games::wonderland::Round> + std::fmt::Debug { x }
fn _812(x: cutcard::ledger::BadSum) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _813(x: cutcard::ledger::BadSum) { let cutcard::ledger::BadSum = &x; }
fn _814(x: cutcard::ledger::Ledger) -> impl Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _815(x: cutcard::ledger::Movement) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _816(x: cutcard::ledger::Movement) { use cutcard::ledger::Movement as E; match x { E::Stake => { } E::Return => { } E::Refund => { } E::Adjustment => { } _ => {} } }
fn _817(x: cutcard::ledger::Sum) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::ops::Neg<Output = cutcard::ledger::Sum> + std::str::FromStr<Err = cutcard::ledger::BadSum> { x }
fn _818(x: cutcard::ledger::Totals) -> impl Clone + Copy + Default + Eq + From<cutcard::ledger::Posting<'static>> + PartialEq + Send + Sync + TryFrom<&'static cutcard::api::Totals, Error = cutcard::ledger::BadSum> + std::fmt::Debug { x }
fn _819(x: cutcard::ledger::Totals) { let _: u64 = x.settlements; let _: cutcard::ledger::Sum = x.staked; let _: cutcard::ledger::Sum = x.returned; let _: cutcard::ledger::Sum = x.refunded; let _: cutcard::ledger::Sum = x.open; let _: cutcard::ledger::Sum = x.adjusted; }
fn _820(x: cutcard::log::BadNote) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _821(x: cutcard::log::BadNote) { use cutcard::log::BadNote as E; match x { E::Malformed(_0) => { let _: &'static str = _0; } E::NotCheckpoint => { } E::NotReceipt => { } E::NotKey => { } E::Unsigned(_0) => { let _: String = _0; } E::Forged(_0) => { let _: String = _0; } E::TwoSuccessors(_0) => { let _: String = _0; } E::Replaced => { } _ => {} } }
fn _822(x: cutcard::log::BadWitnesses) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _823(x: cutcard::log::Checkpoint) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::log::BadNote> { x }
fn _824(x: cutcard::log::Cosigned) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _825(x: cutcard::log::Cosigned) { let _: String = x.witness; let _: u64 = x.events; let _: u64 = x.at; }
fn _826(x: cutcard::log::VerifierKey) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::log::BadNote> { x }
fn _827(x: cutcard::log::Vouched) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display { x }
fn _828(x: cutcard::log::Vouched) { let _: u64 = x.events; let _: String = x.by; let _: Vec<cutcard::log::Cosigned> = x.witnesses; }
fn _829(x: cutcard::log::Witnesses) -> impl Clone + Send + Sync + std::fmt::Debug + std::str::FromStr<Err = cutcard::log::BadWitnesses> { x }
fn _830(x: cutcard::money::Amount) -> impl Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash + std::iter::Sum + std::ops::Add<Output = cutcard::money::Amount> + std::ops::AddAssign + std::ops::Mul<u32, Output = cutcard::money::Amount> + std::ops::Sub<Output = cutcard::money::Amount> { x }
fn _831(x: cutcard::money::Amount) { let _: u128 = x.0; let cutcard::money::Amount(_0) = &x; }
fn _832(x: cutcard::money::ByCurrency) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _833(x: cutcard::money::Currency) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash { x }
fn _834(x: cutcard::money::Error) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _835(x: cutcard::money::Error) { use cutcard::money::Error as E; match x { E::Spelling(_0) => { let _: String = _0; } E::TooLarge(_0) => { let _: String = _0; } E::TooPrecise { amount: _amount, currency: _currency, places: _places } => { let _: String = _amount; let _: String = _currency; let _: u32 = _places; } E::Zero => { } E::Code(_0) => { let _: String = _0; } E::UnknownCurrency(_0) => { let _: String = _0; } E::Places { currency: _currency, places: _places, least: _least } => { let _: String = _currency; let _: u32 = _places; let _: u32 = _least; } E::Odds(_0) => { let _: String = _0; } _ => {} } }
fn _836(x: cutcard::money::Odds) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard::money::Error> { x }
fn _837(x: cutcard::text::NotText) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _838(x: cutcard::text::NotText) { use cutcard::text::NotText as E; match x { E::Archive(_0) => { let _: &'static str = _0; } E::Format(_0) => { let _: &'static str = _0; } E::Unknown => { } _ => {} } }
fn _839(x: i32) -> impl From<cutcard::api::BetResult> + From<cutcard::api::CutKind> + From<cutcard::api::Funding> + From<cutcard::api::Grouping> + From<cutcard::api::KeyRole> + From<cutcard::api::Method> + From<cutcard::api::Phase> + From<cutcard::api::Source> + From<cutcard::api::noted::What> { x }
fn _840<'a>(a: &'a cutcard::api::BetAdjusted) -> Result<cutcard::ledger::Posting<'a>, cutcard::ledger::BadSum> { <cutcard::ledger::Posting<'a>>::adjusting(a) }
fn _841<'a>(a: &'a cutcard::api::BetSettled) -> Result<cutcard::ledger::Posting<'a>, cutcard::ledger::BadSum> { <cutcard::ledger::Posting<'a>>::settling(a) }
fn _842<'a>(a: &'a cutcard::api::Event) -> impl Iterator<Item = Result<cutcard::ledger::Posting<'a>, cutcard::ledger::BadSum>> { <cutcard::ledger::Posting<'a>>::all(a) }
fn _843<'a>(x: cutcard::fair::Terms<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { x }
fn _844<'a>(x: cutcard::fair::Terms<'a>) { let _: &'a cutcard::fair::Origin = x.origin; let _: &'a cutcard::fair::TableId = x.table; let _: u64 = x.round; let _: cutcard::fair::Digest = x.ruleset; let _: &'a str = x.shoe; let cutcard::fair::Terms { origin: _origin, table: _table, round: _round, ruleset: _ruleset, shoe: _shoe } = &x; }
fn _845<'a>(x: cutcard::games::Faces<'a>) -> impl Clone + Copy { x }
fn _846<'a>(x: cutcard::games::Faces<'a>) { use cutcard::games::Faces as E; match x { E::From(_0) => { let _: u32 = _0; } E::Cards => { } E::Values(_0) => { let _: &'a [u32] = _0; } E::Spelled(_0) => { let _: &'a dyn Fn(usize) -> String = _0; } _ => {} } }
fn _847<'a>(x: cutcard::games::Physical<'a>) -> impl Clone + Copy { x }
fn _848<'a>(x: cutcard::ledger::Posting<'a>) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _849<'a>(x: cutcard::ledger::Posting<'a>) { let _: &'a str = x.operator; let _: &'a str = x.currency; let _: cutcard::api::Funding = x.funding; let _: cutcard::ledger::Movement = x.movement; let _: cutcard::ledger::Sum = x.amount; let _: cutcard::ledger::Sum = x.settles; }
fn _850<'de, C>(x: cutcard::games::matches::Match<C>) -> impl serde::Deserialize<'de> where C: serde::Deserialize<'de> { x }
fn _851<'de, V>(x: cutcard::games::poker::Poker<V>) -> impl serde::Deserialize<'de> where V: serde::Deserialize<'de> { x }
fn _852<'de>(x: cutcard::approved::Approved) -> impl serde::Deserialize<'de> { x }
fn _853<'de>(x: cutcard::audit::Proof) -> impl serde::Deserialize<'de> { x }
fn _854<'de>(x: cutcard::games::Weighted) -> impl serde::Deserialize<'de> { x }
fn _855<'de>(x: cutcard::games::baccarat::Baccarat) -> impl serde::Deserialize<'de> { x }
fn _856<'de>(x: cutcard::games::backgammon::Backgammon) -> impl serde::Deserialize<'de> { x }
fn _857<'de>(x: cutcard::games::big_draw::BigDraw) -> impl serde::Deserialize<'de> { x }
fn _858<'de>(x: cutcard::games::blackjack::Blackjack) -> impl serde::Deserialize<'de> { x }
fn _859<'de>(x: cutcard::games::blackjack::Unlimited) -> impl serde::Deserialize<'de> { x }
fn _860<'de>(x: cutcard::games::bura::Bura) -> impl serde::Deserialize<'de> { x }
fn _861<'de>(x: cutcard::games::dominoes::Dominoes) -> impl serde::Deserialize<'de> { x }
fn _862<'de>(x: cutcard::games::dragon_tiger::DragonTiger) -> impl serde::Deserialize<'de> { x }
fn _863<'de>(x: cutcard::games::draw::Draw) -> impl serde::Deserialize<'de> { x }
fn _864<'de>(x: cutcard::games::matches::Rake) -> impl serde::Deserialize<'de> { x }
fn _865<'de>(x: cutcard::games::matches::Tier) -> impl serde::Deserialize<'de> { x }
fn _866<'de>(x: cutcard::games::poker::Brag) -> impl serde::Deserialize<'de> { x }
fn _867<'de>(x: cutcard::games::poker::Holdem) -> impl serde::Deserialize<'de> { x }
fn _868<'de>(x: cutcard::games::poker::Stud) -> impl serde::Deserialize<'de> { x }
fn _869<'de>(x: cutcard::games::roulette::Lucky) -> impl serde::Deserialize<'de> { x }
fn _870<'de>(x: cutcard::games::roulette::Roulette) -> impl serde::Deserialize<'de> { x }
fn _871<'de>(x: cutcard::games::roulette::Spread) -> impl serde::Deserialize<'de> { x }
fn _872<'de>(x: cutcard::games::sic_bo::SicBo) -> impl serde::Deserialize<'de> { x }
fn _873<'de>(x: cutcard::games::wonderland::Grid) -> impl serde::Deserialize<'de> { x }
fn _874<'de>(x: cutcard::games::wonderland::Mystery) -> impl serde::Deserialize<'de> { x }
fn _875<'de>(x: cutcard::games::wonderland::Wheel) -> impl serde::Deserialize<'de> { x }
fn _876<'de>(x: cutcard::games::wonderland::WonderSpins) -> impl serde::Deserialize<'de> { x }
fn _877<'de>(x: cutcard::games::wonderland::Wonderland) -> impl serde::Deserialize<'de> { x }
fn _878<'de>(x: cutcard::money::ByCurrency) -> impl serde::Deserialize<'de> { x }
fn _879<'de>(x: cutcard::money::Odds) -> impl serde::Deserialize<'de> { x }
fn _880<'this, G: cutcard::games::Game>(a: &'this cutcard::games::Play<G>) -> &'this <G as cutcard::games::Game>::Round { <cutcard::games::Play<G>>::round(a) }
fn _881<'this, G: cutcard::games::Game>(a: &'this cutcard::games::Play<G>) -> &'this cutcard::games::Felt<<G as cutcard::games::Game>::Spot> { <cutcard::games::Play<G>>::felt(a) }
fn _882<'this, G: cutcard::games::Game>(a: &'this cutcard::games::Play<G>) -> &'this cutcard::games::Turn { <cutcard::games::Play<G>>::turn(a) }
fn _883<'this, R: std::io::BufRead>(a: &'this cutcard::audit::CheckedExport<R>) -> &'this cutcard::fair::Origin { <cutcard::audit::CheckedExport<R>>::origin(a) }
fn _884<'this, R: std::io::BufRead>(a: &'this cutcard::audit::CheckedExport<R>) -> &'this cutcard::log::Checkpoint { <cutcard::audit::CheckedExport<R>>::checkpoint(a) }
fn _885<'this, R: std::io::BufRead>(a: &'this cutcard::audit::CheckedExport<R>) -> &'this cutcard::log::VerifierKey { <cutcard::audit::CheckedExport<R>>::signer(a) }
fn _886<'this, R: std::io::BufRead>(a: &'this cutcard::audit::CheckedExport<R>) -> Option<&'this str> { <cutcard::audit::CheckedExport<R>>::operator(a) }
fn _887<'this, R: std::io::BufRead>(a: &'this cutcard::audit::Export<R>) -> &'this cutcard::fair::Origin { <cutcard::audit::Export<R>>::origin(a) }
fn _888<'this, R: std::io::BufRead>(a: &'this cutcard::audit::Export<R>) -> &'this cutcard::log::Checkpoint { <cutcard::audit::Export<R>>::checkpoint(a) }
fn _889<'this, S: Copy>(a: &'this cutcard::games::Felt<S>) -> &'this [cutcard::games::Bet<S>] { <cutcard::games::Felt<S>>::bets(a) }
fn _890<'this, S: Copy>(a: &'this cutcard::games::Felt<S>) -> &'this cutcard::cards::Shoe { <cutcard::games::Felt<S>>::shoe(a) }
fn _891<'this, S: Copy>(a: &'this cutcard::games::Felt<S>, b: cutcard::games::BetNo) -> &'this cutcard::games::Bet<S> { <cutcard::games::Felt<S>>::bet(a, b) }
fn _892<'this, V: cutcard::games::poker::Variant>(a: &'this cutcard::games::poker::Poker<V>) -> &'this V { <cutcard::games::poker::Poker<V>>::variant(a) }
fn _893<'this>(a: &'this cutcard::audit::Proof) -> Option<&'this cutcard::log::Checkpoint> { <cutcard::audit::Proof>::checkpoint(a) }
fn _894<'this>(a: &'this cutcard::audit::Proof) -> impl Iterator<Item = &'this cutcard::audit::Receipt> { <cutcard::audit::Proof>::receipts(a) }
fn _895<'this>(a: &'this cutcard::fair::Key) -> &'this [u8; 32] { <cutcard::fair::Key>::expose(a) }
fn _896<'this>(a: &'this cutcard::fair::Origin) -> &'this str { <cutcard::fair::Origin>::as_str(a) }
fn _897<'this>(a: &'this cutcard::fair::Seed) -> &'this [u8; 32] { <cutcard::fair::Seed>::expose(a) }
fn _898<'this>(a: &'this cutcard::fair::TableId) -> &'this str { <cutcard::fair::TableId>::as_str(a) }
fn _899<'this>(a: &'this cutcard::games::Rules) -> Option<&'this cutcard::games::matches::Rake> { <cutcard::games::Rules>::rake(a) }
fn _900<'this>(a: &'this cutcard::games::Ruleset) -> &'this cutcard::games::Rules { <cutcard::games::Ruleset>::rules(a) }
fn _901<'this>(a: &'this cutcard::games::Ruleset) -> &'this std::collections::BTreeMap<String, String> { <cutcard::games::Ruleset>::options(a) }
fn _902<'this>(a: &'this cutcard::games::Ruleset) -> &'this str { <cutcard::games::Ruleset>::game_name(a) }
fn _903<'this>(a: &'this cutcard::games::Ruleset) -> &'this str { <cutcard::games::Ruleset>::id(a) }
fn _904<'this>(a: &'this cutcard::games::Ruleset) -> &'this str { <cutcard::games::Ruleset>::name(a) }
fn _905<'this>(a: &'this cutcard::games::Ruleset) -> &'this str { <cutcard::games::Ruleset>::text(a) }
fn _906<'this>(a: &'this cutcard::games::Turn) -> impl Iterator<Item = cutcard::games::Seat> + 'this { <cutcard::games::Turn>::waiting(a) }
fn _907<'this>(a: &'this cutcard::games::Weighted) -> &'this [u32] { <cutcard::games::Weighted>::values(a) }
fn _908<'this>(a: &'this cutcard::games::Weighted) -> &'this [u32] { <cutcard::games::Weighted>::weights(a) }
fn _909<'this>(a: &'this cutcard::games::big_draw::BigDraw) -> &'this [u32] { <cutcard::games::big_draw::BigDraw>::boost_boxes(a) }
fn _910<'this>(a: &'this cutcard::games::big_draw::Round, b: cutcard::games::Seat) -> Option<&'this cutcard::games::big_draw::Ticket> { <cutcard::games::big_draw::Round>::ticket(a, b) }
fn _911<'this>(a: &'this cutcard::games::blackjack::Crowd, b: cutcard::games::Seat) -> Option<&'this cutcard::games::blackjack::Hand> { <cutcard::games::blackjack::Crowd>::hand_in_play(a, b) }
fn _912<'this>(a: &'this cutcard::games::blackjack::Hand) -> &'this [cutcard::cards::Card] { <cutcard::games::blackjack::Hand>::cards(a) }
fn _913<'this>(a: &'this cutcard::games::blackjack::Round) -> Option<&'this cutcard::games::blackjack::Hand> { <cutcard::games::blackjack::Round>::hand_in_play(a) }
fn _914<'this>(a: &'this cutcard::games::blackjack::Unlimited) -> &'this cutcard::games::blackjack::Blackjack { <cutcard::games::blackjack::Unlimited>::rules(a) }
fn _915<'this>(a: &'this cutcard::games::matches::Rake) -> &'this [cutcard::games::matches::Tier] { <cutcard::games::matches::Rake>::tiers(a) }
fn _916<'this>(a: &'this cutcard::games::poker::Round) -> &'this cutcard::games::poker::Deal { <cutcard::games::poker::Round>::deal(a) }
fn _917<'this>(a: &'this cutcard::games::roulette::Roulette) -> Option<&'this cutcard::games::roulette::Lucky> { <cutcard::games::roulette::Roulette>::lucky(a) }
fn _918<'this>(a: &'this cutcard::games::sic_bo::SicBo, b: cutcard::games::sic_bo::Spot) -> Option<&'this cutcard::games::Weighted> { <cutcard::games::sic_bo::SicBo>::multiplier(a, b) }
fn _919<'this>(a: &'this cutcard::games::wonderland::Mystery) -> &'this [Vec<u32>] { <cutcard::games::wonderland::Mystery>::batches(a) }
fn _920<'this>(a: &'this cutcard::games::wonderland::Mystery) -> &'this cutcard::games::Weighted { <cutcard::games::wonderland::Mystery>::respins(a) }
fn _921<'this>(a: &'this cutcard::games::wonderland::Wheel) -> impl Iterator<Item = (cutcard::games::wonderland::Sector, u32)> + Clone + 'this { <cutcard::games::wonderland::Wheel>::sectors(a) }
fn _922<'this>(a: &'this cutcard::games::wonderland::WonderSpins) -> impl Iterator<Item = (Option<u32>, u32)> + Clone + 'this { <cutcard::games::wonderland::WonderSpins>::inner(a) }
fn _923<'this>(a: &'this cutcard::games::wonderland::WonderSpins) -> impl Iterator<Item = (cutcard::games::wonderland::Outer, u32)> + Clone + 'this { <cutcard::games::wonderland::WonderSpins>::outer(a) }
fn _924<'this>(a: &'this cutcard::games::wonderland::Wonderland) -> &'this cutcard::games::wonderland::Grid { <cutcard::games::wonderland::Wonderland>::magic_dice(a) }
fn _925<'this>(a: &'this cutcard::games::wonderland::Wonderland) -> &'this cutcard::games::wonderland::Mystery { <cutcard::games::wonderland::Wonderland>::mystery(a) }
fn _926<'this>(a: &'this cutcard::games::wonderland::Wonderland) -> &'this cutcard::games::wonderland::Wheel { <cutcard::games::wonderland::Wonderland>::wheel(a) }
fn _927<'this>(a: &'this cutcard::games::wonderland::Wonderland) -> &'this cutcard::games::wonderland::WonderSpins { <cutcard::games::wonderland::Wonderland>::wonder_spins(a) }
fn _928<'this>(a: &'this cutcard::ledger::Ledger) -> impl Iterator<Item = (&'this str, &'this str, &'this cutcard::ledger::Totals)> { <cutcard::ledger::Ledger>::rows(a) }
fn _929<'this>(a: &'this cutcard::log::Checkpoint) -> &'this str { <cutcard::log::Checkpoint>::log(a) }
fn _930<'this>(a: &'this cutcard::log::VerifierKey) -> &'this str { <cutcard::log::VerifierKey>::name(a) }
fn _931<'this>(a: &'this cutcard::money::Currency) -> &'this str { <cutcard::money::Currency>::code(a) }
fn _932<B: Clone>(x: cutcard::fair::Purpose<B>) -> impl Clone { x }
fn _933<B: Copy>(x: cutcard::fair::Purpose<B>) -> impl Copy { x }
fn _934<B: Eq>(x: cutcard::fair::Purpose<B>) -> impl Eq { x }
fn _935<B: Ord>(x: cutcard::fair::Purpose<B>) -> impl Ord { x }
fn _936<B: PartialEq>(x: cutcard::fair::Purpose<B>) -> impl PartialEq { x }
fn _937<B: PartialOrd>(x: cutcard::fair::Purpose<B>) -> impl PartialOrd { x }
fn _938<B: std::fmt::Debug>(x: cutcard::fair::Purpose<B>) -> impl std::fmt::Debug { x }
fn _939<B: std::hash::Hash>(x: cutcard::fair::Purpose<B>) -> impl std::hash::Hash { x }
fn _940<B>(x: cutcard::fair::Purpose<B>) -> impl Send where B: Send { x }
fn _941<B>(x: cutcard::fair::Purpose<B>) -> impl Sync where B: Sync { x }
fn _942<B>(x: cutcard::fair::Purpose<B>) { use cutcard::fair::Purpose as E; match x { E::Draw => { } E::DrawFor(_0) => { let _: B = _0; } E::Sale(_0) => { let _: B = _0; } } }
fn _943<C: std::fmt::Debug>(x: cutcard::games::matches::Match<C>) -> impl std::fmt::Debug { x }
fn _944<C>(x: cutcard::games::matches::Match<C>) -> impl Send where C: Send { x }
fn _945<C>(x: cutcard::games::matches::Match<C>) -> impl Sync where C: Sync { x }
fn _946<E>(a: impl FnOnce(&mut [u8; 32]) -> Result<(), E>) -> Result<cutcard::fair::Seed, E> { <cutcard::fair::Seed>::filled::<E>(a) }
fn _947<G: cutcard::games::Game>(a: &G, b: cutcard::games::Felt<<G as cutcard::games::Game>::Spot>, c: &mut impl cutcard::games::Chance) -> cutcard::games::Play<G> { <cutcard::games::Play<G>>::start(a, b, c) }
fn _948<G: cutcard::games::Game>(a: &cutcard::games::Play<G>, b: &G, c: Option<cutcard::games::Seat>) -> cutcard::api::Outcome { <cutcard::games::Play<G>>::view(a, b, c) }
fn _949<G: cutcard::games::Game>(a: &cutcard::games::Play<G>, b: &G, c: cutcard::games::Seat) -> Vec<cutcard::games::Offer<G>> { <cutcard::games::Play<G>>::legal(a, b, c) }
fn _950<G: cutcard::games::Game>(a: &cutcard::games::Play<G>, b: &G, c: cutcard::games::Seat, d: &<G as cutcard::games::Game>::Action) -> Result<cutcard::games::Price<<G as cutcard::games::Game>::Spot>, cutcard::games::Illegal> { <cutcard::games::Play<G>>::check(a, b, c, d) }
fn _951<G: cutcard::games::Game>(a: &mut cutcard::games::Play<G>, b: &G, c: cutcard::games::Seat, d: &mut impl cutcard::games::Chance) -> Result<<G as cutcard::games::Game>::Action, cutcard::games::Illegal> { <cutcard::games::Play<G>>::time_out(a, b, c, d) }
fn _952<G: cutcard::games::Game>(a: &mut cutcard::games::Play<G>, b: &G, c: cutcard::games::Seat, d: <G as cutcard::games::Game>::Action, e: &mut impl cutcard::games::Chance) -> Result<cutcard::games::Price<<G as cutcard::games::Game>::Spot>, cutcard::games::Illegal> { <cutcard::games::Play<G>>::act(a, b, c, d, e) }
fn _953<G: cutcard::games::Game>(a: &mut cutcard::games::Play<G>, b: &G, c: impl FnOnce(&mut cutcard::games::Felt<<G as cutcard::games::Game>::Spot>), d: &mut impl cutcard::games::Chance) { <cutcard::games::Play<G>>::restart(a, b, c, d) }
fn _954<G: cutcard::games::Game>(x: cutcard::games::Play<G>) -> impl Clone + Send + Sync { x }
fn _955<G>(x: cutcard::games::Offer<G>) -> (<G as cutcard::games::Game>::Action, cutcard::games::Price<<G as cutcard::games::Game>::Spot>) where G: cutcard::games::Game { x }
fn _956<M: Clone>(x: cutcard::games::matches::Action<M>) -> impl Clone { x }
fn _957<M: Eq>(x: cutcard::games::matches::Action<M>) -> impl Eq { x }
fn _958<M: PartialEq>(x: cutcard::games::matches::Action<M>) -> impl PartialEq { x }
fn _959<M: std::fmt::Debug>(x: cutcard::games::matches::Action<M>) -> impl std::fmt::Debug { x }
fn _960<M: std::fmt::Display>(x: cutcard::games::matches::Action<M>) -> impl std::fmt::Display { x }
fn _961<M>(x: cutcard::games::matches::Action<M>) -> impl Send where M: Send { x }
fn _962<M>(x: cutcard::games::matches::Action<M>) -> impl Sync where M: Sync { x }
fn _963<M>(x: cutcard::games::matches::Action<M>) { use cutcard::games::matches::Action as E; match x { E::Move(_0) => { let _: M = _0; } E::Resign => { } E::Forfeit => { } } }
fn _964<R: cutcard::cards::HandRank>(a: R, b: R, c: R) -> cutcard::games::poker::Showdown { <cutcard::games::poker::Showdown>::of::<R>(a, b, c) }
fn _965<R: std::io::BufRead>(a: &cutcard::audit::CheckedExport<R>) -> Vec<String> { <cutcard::audit::CheckedExport<R>>::faults(a) }
fn _966<R: std::io::BufRead>(a: &cutcard::audit::CheckedExport<R>) -> std::ops::Range<u64> { <cutcard::audit::CheckedExport<R>>::range(a) }
fn _967<R: std::io::BufRead>(a: &cutcard::audit::Export<R>) -> std::ops::Range<u64> { <cutcard::audit::Export<R>>::range(a) }
fn _968<R: std::io::BufRead>(a: &mut cutcard::audit::CheckedExport<R>) -> Result<Option<cutcard::audit::Entry>, cutcard::audit::BadExport> { <cutcard::audit::CheckedExport<R>>::entry(a) }
fn _969<R: std::io::BufRead>(a: R) -> Result<cutcard::audit::Export<R>, cutcard::audit::BadExport> { <cutcard::audit::Export<R>>::open(a) }
fn _970<R: std::io::BufRead>(a: R, b: Option<&cutcard::log::VerifierKey>) -> Result<cutcard::audit::CheckedExport<R>, cutcard::audit::BadExport> { <cutcard::audit::CheckedExport<R>>::open(a, b) }
fn _971<R: std::io::BufRead>(a: cutcard::audit::Export<R>, b: &cutcard::audit::Kept, c: impl std::io::Read + std::io::Write + std::io::Seek, d: impl FnMut(u64)) -> Result<cutcard::audit::Report, cutcard::audit::CannotAudit> { <cutcard::audit::Export<R>>::audit(a, b, c, d) }
fn _972<R: std::io::BufRead>(x: cutcard::audit::Export<R>) -> impl Iterator<Item = Result<cutcard::audit::Entry, cutcard::audit::BadExport>> { x }
fn _973<R: std::io::Read>(a: R) -> cutcard::text::Decoded<R> { cutcard::text::decode::<R>(a) }
fn _974<R: std::io::Read>(x: cutcard::text::Decoded<R>) -> impl std::io::Read { x }
fn _975<R>(x: cutcard::audit::CheckedExport<R>) -> impl Send where R: Send { x }
fn _976<R>(x: cutcard::audit::CheckedExport<R>) -> impl Sync where R: Sync { x }
fn _977<R>(x: cutcard::audit::Export<R>) -> impl Send where R: Send { x }
fn _978<R>(x: cutcard::audit::Export<R>) -> impl Sync where R: Sync { x }
fn _979<R>(x: cutcard::text::Decoded<R>) -> impl Send where R: Send { x }
fn _980<R>(x: cutcard::text::Decoded<R>) -> impl Sync where R: Sync { x }
fn _981<S, M>(x: cutcard::games::matches::Round<S, M>) -> impl Send where S: Send, M: Send { x }
fn _982<S, M>(x: cutcard::games::matches::Round<S, M>) -> impl Sync where S: Sync, M: Sync { x }
fn _983<S, T>(a: &cutcard::games::Bet<S>, b: T) -> cutcard::games::Bet<T> { <cutcard::games::Bet<S>>::on::<T>(a, b) }
fn _984<S: Clone, M: Clone>(x: cutcard::games::matches::Round<S, M>) -> impl Clone { x }
fn _985<S: Clone>(x: cutcard::games::Bet<S>) -> impl Clone { x }
fn _986<S: Clone>(x: cutcard::games::Felt<S>) -> impl Clone { x }
fn _987<S: Clone>(x: cutcard::games::Price<S>) -> impl Clone { x }
fn _988<S: Clone>(x: cutcard::games::poker::Spot<S>) -> impl Clone { x }
fn _989<S: Copy>(a: &cutcard::games::Felt<S>) -> impl Iterator<Item = cutcard::games::BetNo> + use<S> { <cutcard::games::Felt<S>>::numbers(a) }
fn _990<S: Copy>(a: &cutcard::games::Felt<S>, b: cutcard::games::BetNo) -> Option<cutcard::games::Payout> { <cutcard::games::Felt<S>>::payout(a, b) }
fn _991<S: Copy>(a: &cutcard::games::Felt<S>, b: cutcard::games::BetNo) -> cutcard::money::Amount { <cutcard::games::Felt<S>>::staked(a, b) }
fn _992<S: Copy>(a: &mut cutcard::games::Felt<S>) { <cutcard::games::Felt<S>>::clear_bets(a) }
fn _993<S: Copy>(a: &mut cutcard::games::Felt<S>, b: cutcard::cards::Shoe) { <cutcard::games::Felt<S>>::clear(a, b) }
fn _994<S: Copy>(a: &mut cutcard::games::Felt<S>, b: cutcard::games::Bet<S>) { <cutcard::games::Felt<S>>::place(a, b) }
fn _995<S: Copy>(a: cutcard::cards::Shoe) -> cutcard::games::Felt<S> { <cutcard::games::Felt<S>>::new(a) }
fn _996<S: Copy>(x: cutcard::games::Bet<S>) -> impl Copy { x }
fn _997<S: Copy>(x: cutcard::games::Price<S>) -> impl Copy { x }
fn _998<S: Copy>(x: cutcard::games::poker::Spot<S>) -> impl Copy { x }
fn _999<S: Eq>(x: cutcard::games::Bet<S>) -> impl Eq { x }
fn _1000<S: Eq>(x: cutcard::games::Price<S>) -> impl Eq { x }
fn _1001<S: Eq>(x: cutcard::games::poker::Spot<S>) -> impl Eq { x }
fn _1002<S: PartialEq>(x: cutcard::games::Bet<S>) -> impl PartialEq { x }
fn _1003<S: PartialEq>(x: cutcard::games::Price<S>) -> impl PartialEq { x }
fn _1004<S: PartialEq>(x: cutcard::games::poker::Spot<S>) -> impl PartialEq { x }
fn _1005<S: std::fmt::Debug>(x: cutcard::games::Bet<S>) -> impl std::fmt::Debug { x }
fn _1006<S: std::fmt::Debug>(x: cutcard::games::Felt<S>) -> impl std::fmt::Debug { x }
fn _1007<S: std::fmt::Debug>(x: cutcard::games::Price<S>) -> impl std::fmt::Debug { x }
fn _1008<S: std::fmt::Debug>(x: cutcard::games::poker::Spot<S>) -> impl std::fmt::Debug { x }
fn _1009<S: std::fmt::Display>(x: cutcard::games::poker::Spot<S>) -> impl std::fmt::Display { x }
fn _1010<S>(x: cutcard::games::Bet<S>) -> impl Send where S: Send { x }
fn _1011<S>(x: cutcard::games::Bet<S>) -> impl Sync where S: Sync { x }
fn _1012<S>(x: cutcard::games::Bet<S>) { let _: cutcard::games::Seat = x.seat; let _: S = x.spot; let _: cutcard::money::Amount = x.stake; let _: cutcard::money::Currency = x.currency; let cutcard::games::Bet { seat: _seat, spot: _spot, stake: _stake, currency: _currency } = &x; }
fn _1013<S>(x: cutcard::games::Felt<S>) -> impl Send where S: Send { x }
fn _1014<S>(x: cutcard::games::Felt<S>) -> impl Sync where S: Sync { x }
fn _1015<S>(x: cutcard::games::Price<S>) -> impl Send where S: Send { x }
fn _1016<S>(x: cutcard::games::Price<S>) -> impl Sync where S: Sync { x }
fn _1017<S>(x: cutcard::games::Price<S>) { use cutcard::games::Price as E; match x { E::Free => { } E::Raise(_0, _1) => { let _: cutcard::games::BetNo = _0; let _: cutcard::money::Amount = _1; } E::NewBet(_0, _1) => { let _: S = _0; let _: cutcard::money::Amount = _1; } _ => {} } }
fn _1018<S>(x: cutcard::games::poker::Spot<S>) -> impl Send where S: Send { x }
fn _1019<S>(x: cutcard::games::poker::Spot<S>) -> impl Sync where S: Sync { x }
fn _1020<S>(x: cutcard::games::poker::Spot<S>) { use cutcard::games::poker::Spot as E; match x { E::Ante => { } E::Side(_0) => { let _: S = _0; } } }
fn _1021<This: cutcard::cards::HandClass>() -> &'static [This] { <This as cutcard::cards::HandClass>::ALL }
fn _1022<This: cutcard::cards::HandClass>(a: This) -> &'static str { <This as cutcard::cards::HandClass>::name(a) }
fn _1023<This: cutcard::cards::HandClass>(a: This) -> usize { <This as cutcard::cards::HandClass>::index(a) }
fn _1024<This: cutcard::cards::HandClass>(x: This) -> impl Copy + std::fmt::Debug + Ord + Send + Sync + 'static { x }
fn _1025<This: cutcard::cards::HandRank>() -> usize { <This as cutcard::cards::HandRank>::CARDS }
fn _1026<This: cutcard::cards::HandRank>(a: This) -> <This as cutcard::cards::HandRank>::Class { <This as cutcard::cards::HandRank>::class(a) }
fn _1027<This: cutcard::cards::HandRank>(a: cutcard::cards::CardSet) -> This { <This as cutcard::cards::HandRank>::of(a) }
fn _1028<This: cutcard::cards::HandRank>(x: This) -> impl Copy + std::fmt::Debug + Ord + Send + Sync + 'static { x }
fn _1029<This: cutcard::cards::HandRank>(x: This::Class) -> impl cutcard::cards::HandClass { x }
fn _1030<This: cutcard::games::Chance, T>(a: &mut This, b: cutcard::fair::Purpose<cutcard::games::BetNo>, c: impl FnOnce(&mut This) -> T) -> T { <This as cutcard::games::Chance>::on::<T>(a, b, c) }
fn _1031<This: cutcard::games::Chance, T>(a: &mut This, b: cutcard::games::Physical<'_>, c: impl FnOnce(&mut This) -> T) -> T { <This as cutcard::games::Chance>::physical::<T>(a, b, c) }
fn _1032<This: cutcard::games::Chance>(a: &This) -> bool { <This as cutcard::games::Chance>::is_live(a) }
fn _1033<This: cutcard::games::Chance>(a: &This) -> usize { <This as cutcard::games::Chance>::longest_run(a) }
fn _1034<This: cutcard::games::Chance>(a: &mut This) -> u8 { <This as cutcard::games::Chance>::die(a) }
fn _1035<This: cutcard::games::Chance>(a: &mut This, b: &[u32], c: cutcard::games::Faces<'_>) -> usize { <This as cutcard::games::Chance>::pick(a, b, c) }
fn _1036<This: cutcard::games::Chance>(a: &mut This, b: &mut [u8], c: cutcard::games::Faces<'_>) -> usize { <This as cutcard::games::Chance>::take(a, b, c) }
fn _1037<This: cutcard::games::Chance>(a: &mut This, b: &mut cutcard::cards::Shoe) -> cutcard::cards::Card { <This as cutcard::games::Chance>::card(a, b) }
fn _1038<This: cutcard::games::Chance>(a: &mut This, b: u32, c: cutcard::games::Faces<'_>) -> u32 { <This as cutcard::games::Chance>::below(a, b, c) }
fn _1039<This: cutcard::games::Chance>(x: This) -> impl Sized { x }
fn _1040<This: cutcard::games::Game>() -> &'static [&'static str] { <This as cutcard::games::Game>::RULESETS }
fn _1041<This: cutcard::games::Game>() -> &'static str { <This as cutcard::games::Game>::NAME }
fn _1042<This: cutcard::games::Game>() -> u32 { <This as cutcard::games::Game>::ENGINE }
fn _1043<This: cutcard::games::Game>(a: &This) -> Option<<This as cutcard::games::Game>::Action> { <This as cutcard::games::Game>::at_any_time(a) }
fn _1044<This: cutcard::games::Game>(a: &This) -> Option<cutcard::cards::ShoeRule> { <This as cutcard::games::Game>::shoe(a) }
fn _1045<This: cutcard::games::Game>(a: &This) -> Result<(), cutcard::games::Illegal> { <This as cutcard::games::Game>::validate(a) }
fn _1046<This: cutcard::games::Game>(a: &This) -> Vec<<This as cutcard::games::Game>::Spot> { <This as cutcard::games::Game>::spots(a) }
fn _1047<This: cutcard::games::Game>(a: &This) -> bool { <This as cutcard::games::Game>::sells(a) }
fn _1048<This: cutcard::games::Game>(a: &This) -> cutcard::games::Seating { <This as cutcard::games::Game>::seating(a) }
fn _1049<This: cutcard::games::Game>(a: &This) -> usize { <This as cutcard::games::Game>::results(a) }
fn _1050<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Action) -> Option<String> { <This as cutcard::games::Game>::disguise_action(a, b) }
fn _1051<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Round, c: &cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: Option<cutcard::games::Seat>) -> cutcard::api::outcome::Game { <This as cutcard::games::Game>::view(a, b, c, d) }
fn _1052<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Round, c: &cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: Option<cutcard::games::Seat>, e: usize) -> Option<cutcard::api::outcome::Game> { <This as cutcard::games::Game>::view_so_far(a, b, c, d, e) }
fn _1053<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Round, c: &cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: cutcard::games::Seat) -> Vec<cutcard::games::Offer<This>> { <This as cutcard::games::Game>::legal(a, b, c, d) }
fn _1054<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Round, c: &cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: cutcard::games::Seat, e: &<This as cutcard::games::Game>::Action) -> Result<cutcard::games::Price<<This as cutcard::games::Game>::Spot>, cutcard::games::Illegal> { <This as cutcard::games::Game>::check(a, b, c, d, e) }
fn _1055<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Round, c: &cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: cutcard::games::Seat, e: &mut impl cutcard::games::Chance) -> <This as cutcard::games::Game>::Action { <This as cutcard::games::Game>::on_timeout(a, b, c, d, e) }
fn _1056<This: cutcard::games::Game>(a: &This, b: &<This as cutcard::games::Game>::Round, c: &mut Vec<cutcard::games::Seat>) { <This as cutcard::games::Game>::waiting(a, b, c) }
fn _1057<This: cutcard::games::Game>(a: &This, b: &[cutcard::games::Bet<<This as cutcard::games::Game>::Spot>]) -> Result<(), cutcard::games::Illegal> { <This as cutcard::games::Game>::admit(a, b) }
fn _1058<This: cutcard::games::Game>(a: &This, b: &cutcard::games::Bet<<This as cutcard::games::Game>::Spot>, c: &mut impl cutcard::games::Chance) -> Option<cutcard::api::outcome::Game> { <This as cutcard::games::Game>::sale(a, b, c) }
fn _1059<This: cutcard::games::Game>(a: &This, b: &mut <This as cutcard::games::Game>::Round, c: &mut cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: &mut impl cutcard::games::Chance) { <This as cutcard::games::Game>::restart(a, b, c, d) }
fn _1060<This: cutcard::games::Game>(a: &This, b: &mut <This as cutcard::games::Game>::Round, c: &mut cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, d: cutcard::games::Seat, e: <This as cutcard::games::Game>::Action, f: &mut impl cutcard::games::Chance) { <This as cutcard::games::Game>::act(a, b, c, d, e, f) }
fn _1061<This: cutcard::games::Game>(a: &This, b: &mut cutcard::games::Felt<<This as cutcard::games::Game>::Spot>, c: &mut impl cutcard::games::Chance) -> <This as cutcard::games::Game>::Round { <This as cutcard::games::Game>::start(a, b, c) }
fn _1062<This: cutcard::games::Game>(a: &This, b: &str) -> Result<<This as cutcard::games::Game>::Action, cutcard::games::Illegal> { <This as cutcard::games::Game>::action(a, b) }
fn _1063<This: cutcard::games::Game>(a: &This, b: &str) -> Result<<This as cutcard::games::Game>::Spot, cutcard::games::Illegal> { <This as cutcard::games::Game>::spot(a, b) }
fn _1064<This: cutcard::games::Game>(a: &This, b: <This as cutcard::games::Game>::Spot) -> Option<String> { <This as cutcard::games::Game>::disguise_spot(a, b) }
fn _1065<This: cutcard::games::Game>(a: &This, b: <This as cutcard::games::Game>::Spot) -> Vec<(<This as cutcard::games::Game>::Spot, u32)> { <This as cutcard::games::Game>::chips(a, b) }
fn _1066<This: cutcard::games::Game>(a: &This, b: <This as cutcard::games::Game>::Spot) -> bool { <This as cutcard::games::Game>::backs(a, b) }
fn _1067<This: cutcard::games::Game>(a: &This, b: <This as cutcard::games::Game>::Spot) -> cutcard::games::Limited { <This as cutcard::games::Game>::limited(a, b) }
fn _1068<This: cutcard::games::Game>(a: &This, b: <This as cutcard::games::Game>::Spot, c: cutcard::money::Amount, d: cutcard::money::Currency) -> cutcard::money::Amount { <This as cutcard::games::Game>::most_won(a, b, c, d) }
fn _1069<This: cutcard::games::Game>(a: &This, b: cutcard::money::Currency) -> Option<cutcard::money::Amount> { <This as cutcard::games::Game>::most_won_in_round(a, b) }
fn _1070<This: cutcard::games::Game>(a: &This, b: cutcard::money::Currency) -> bool { <This as cutcard::games::Game>::takes(a, b) }
fn _1071<This: cutcard::games::Game>(a: &This, b: usize, c: <This as cutcard::games::Game>::Spot, d: cutcard::money::Amount) -> cutcard::money::Amount { <This as cutcard::games::Game>::returned_on(a, b, c, d) }
fn _1072<This: cutcard::games::Game>(x: This) -> impl serde::de::DeserializeOwned + Send + Sync + 'static { x }
fn _1073<This: cutcard::games::Game>(x: This::Action) -> impl Clone + PartialEq + std::fmt::Display + Send { x }
fn _1074<This: cutcard::games::Game>(x: This::Round) -> impl Clone + Send + Sync { x }
fn _1075<This: cutcard::games::Game>(x: This::Spot) -> impl Copy + PartialEq + std::fmt::Display + Send + Sync { x }
fn _1076<This: cutcard::games::Visitor, G: cutcard::games::Game>(a: This, b: &G) -> <This as cutcard::games::Visitor>::Output { <This as cutcard::games::Visitor>::visit::<G>(a, b) }
fn _1077<This: cutcard::games::Visitor>(x: This) -> impl Sized { x }
fn _1078<This: cutcard::games::Visitor>(x: This::Output) -> impl Sized { x }
fn _1079<This: cutcard::games::poker::Variant>() -> &'static [<This as cutcard::games::poker::Variant>::Side] { <This as cutcard::games::poker::Variant>::SIDES }
fn _1080<This: cutcard::games::poker::Variant>() -> &'static str { <This as cutcard::games::poker::Variant>::NAME }
fn _1081<This: cutcard::games::poker::Variant>() -> &'static str { <This as cutcard::games::poker::Variant>::RULESET }
fn _1082<This: cutcard::games::poker::Variant>() -> cutcard::games::poker::Action { <This as cutcard::games::poker::Variant>::RAISE }
fn _1083<This: cutcard::games::poker::Variant>() -> cutcard::games::poker::Layout { <This as cutcard::games::poker::Variant>::LAYOUT }
fn _1084<This: cutcard::games::poker::Variant>(a: &This) -> <This as cutcard::games::poker::Variant>::Rank { <This as cutcard::games::poker::Variant>::qualifying(a) }
fn _1085<This: cutcard::games::poker::Variant>(a: &This) -> Result<(), cutcard::games::Illegal> { <This as cutcard::games::poker::Variant>::validate(a) }
fn _1086<This: cutcard::games::poker::Variant>(a: &This) -> u32 { <This as cutcard::games::poker::Variant>::raise(a) }
fn _1087<This: cutcard::games::poker::Variant>(a: &This, b: <This as cutcard::games::poker::Variant>::Side, c: cutcard::money::Amount) -> cutcard::money::Amount { <This as cutcard::games::poker::Variant>::most_won_on(a, b, c) }
fn _1088<This: cutcard::games::poker::Variant>(a: &This, b: <This as cutcard::games::poker::Variant>::Side, c: cutcard::money::Amount, d: &cutcard::games::poker::Deal, e: bool) -> cutcard::games::Payout { <This as cutcard::games::poker::Variant>::pay_side(a, b, c, d, e) }
fn _1089<This: cutcard::games::poker::Variant>(a: &This, b: cutcard::money::Amount, c: cutcard::games::poker::Class<This>, d: cutcard::games::poker::Showdown) -> cutcard::games::Payout { <This as cutcard::games::poker::Variant>::pay_ante(a, b, c, d) }
fn _1090<This: cutcard::games::poker::Variant>(a: cutcard::api::PokerOutcome) -> cutcard::api::outcome::Game { <This as cutcard::games::poker::Variant>::outcome(a) }
fn _1091<This: cutcard::games::poker::Variant>(x: This) -> impl serde::de::DeserializeOwned + Send + Sync + 'static { x }
fn _1092<This: cutcard::games::poker::Variant>(x: This::Rank) -> impl cutcard::cards::HandRank { x }
fn _1093<This: cutcard::games::poker::Variant>(x: This::Side) -> impl Copy + PartialEq + std::fmt::Display + Send + Sync + 'static { x }
fn _1094<V: cutcard::games::Visitor>(a: &cutcard::games::Rules, b: V) -> <V as cutcard::games::Visitor>::Output { <cutcard::games::Rules>::visit::<V>(a, b) }
fn _1095<V: cutcard::games::poker::Variant>(x: cutcard::games::poker::Poker<V>) -> impl cutcard::games::Game<Spot = cutcard::games::poker::Spot<<V as cutcard::games::poker::Variant>::Side>, Action = cutcard::games::poker::Action, Round = cutcard::games::poker::Round> { x }
fn _1096<V: std::fmt::Debug>(x: cutcard::games::poker::Poker<V>) -> impl std::fmt::Debug { x }
fn _1097<V>(x: cutcard::games::poker::Class<V>) -> <<V as cutcard::games::poker::Variant>::Rank as cutcard::cards::HandRank>::Class where V: cutcard::games::poker::Variant { x }
fn _1098<V>(x: cutcard::games::poker::Poker<V>) -> impl Send where V: Send { x }
fn _1099<V>(x: cutcard::games::poker::Poker<V>) -> impl Sync where V: Sync { x }
fn _1100<W: Copy + Into<u32>>(a: &mut cutcard::fair::Stream, b: &[W]) -> usize { <cutcard::fair::Stream>::pick::<W>(a, b) }
use cutcard as _;
use cutcard::api as _;
use cutcard::api::ActRequest as _;
use cutcard::api::ActResponse as _;
use cutcard::api::Acted as _;
use cutcard::api::Adjustment as _;
use cutcard::api::Answer as _;
use cutcard::api::Awaited as _;
use cutcard::api::BaccaratOutcome as _;
use cutcard::api::BackgammonOutcome as _;
use cutcard::api::Bet as _;
use cutcard::api::BetAdjusted as _;
use cutcard::api::BetResult as _;
use cutcard::api::BetSettled as _;
use cutcard::api::BetSold as _;
use cutcard::api::BettingClosed as _;
use cutcard::api::BettingOpened as _;
use cutcard::api::BigDrawOutcome as _;
use cutcard::api::BigDrawSale as _;
use cutcard::api::BlackjackOutcome as _;
use cutcard::api::BuraOutcome as _;
use cutcard::api::Call as _;
use cutcard::api::CallBarred as _;
use cutcard::api::CallRefused as _;
use cutcard::api::CancelBetsRequest as _;
use cutcard::api::CancelBetsResponse as _;
use cutcard::api::ChangeShoeRequest as _;
use cutcard::api::ChangeShoeResponse as _;
use cutcard::api::ClocksRestarted as _;
use cutcard::api::CloseBettingRequest as _;
use cutcard::api::CloseBettingResponse as _;
use cutcard::api::CloseTableRequest as _;
use cutcard::api::CloseTableResponse as _;
use cutcard::api::ConfirmDrawsRequest as _;
use cutcard::api::ConfirmDrawsResponse as _;
use cutcard::api::CorrectRoundRequest as _;
use cutcard::api::CorrectRoundResponse as _;
use cutcard::api::Correction as _;
use cutcard::api::CorrectionAsked as _;
use cutcard::api::CorrectionNoted as _;
use cutcard::api::CreateTableRequest as _;
use cutcard::api::CreateTableResponse as _;
use cutcard::api::CutKind as _;
use cutcard::api::CutRequest as _;
use cutcard::api::CutResponse as _;
use cutcard::api::CutsAdded as _;
use cutcard::api::DESCRIPTORS as _;
use cutcard::api::Dealt as _;
use cutcard::api::Decision as _;
use cutcard::api::DominoesOutcome as _;
use cutcard::api::DragonTigerOutcome as _;
use cutcard::api::DrawOutcome as _;
use cutcard::api::DrawRequest as _;
use cutcard::api::DrawResponse as _;
use cutcard::api::Drawn as _;
use cutcard::api::DrawsConfirmed as _;
use cutcard::api::DrawsReported as _;
use cutcard::api::DrawsRetracted as _;
use cutcard::api::Event as _;
use cutcard::api::Expected as _;
use cutcard::api::ExportLogRequest as _;
use cutcard::api::ExportLogResponse as _;
use cutcard::api::Funding as _;
use cutcard::api::GetBetRequest as _;
use cutcard::api::GetBetResponse as _;
use cutcard::api::GetCallRequest as _;
use cutcard::api::GetCallResponse as _;
use cutcard::api::GetCheckpointRequest as _;
use cutcard::api::GetCheckpointResponse as _;
use cutcard::api::GetCommitmentRequest as _;
use cutcard::api::GetCommitmentResponse as _;
use cutcard::api::GetConsistencyProofRequest as _;
use cutcard::api::GetConsistencyProofResponse as _;
use cutcard::api::GetInclusionProofRequest as _;
use cutcard::api::GetInclusionProofResponse as _;
use cutcard::api::GetProofRequest as _;
use cutcard::api::GetProofResponse as _;
use cutcard::api::GetReceiptRequest as _;
use cutcard::api::GetReceiptResponse as _;
use cutcard::api::GetRoundRequest as _;
use cutcard::api::GetRoundResponse as _;
use cutcard::api::GetRulesetRequest as _;
use cutcard::api::GetRulesetResponse as _;
use cutcard::api::GetScoreboardRequest as _;
use cutcard::api::GetScoreboardResponse as _;
use cutcard::api::GetTableRequest as _;
use cutcard::api::GetTableResponse as _;
use cutcard::api::GetTotalsRequest as _;
use cutcard::api::GetTotalsResponse as _;
use cutcard::api::Grouping as _;
use cutcard::api::KeyRole as _;
use cutcard::api::LeaveSeatRequest as _;
use cutcard::api::LeaveSeatResponse as _;
use cutcard::api::Limits as _;
use cutcard::api::ListAdjustmentsRequest as _;
use cutcard::api::ListAdjustmentsResponse as _;
use cutcard::api::ListBetsRequest as _;
use cutcard::api::ListBetsResponse as _;
use cutcard::api::ListLobbyRequest as _;
use cutcard::api::ListLobbyResponse as _;
use cutcard::api::ListRequest as _;
use cutcard::api::ListResponse as _;
use cutcard::api::ListRoundsRequest as _;
use cutcard::api::ListRoundsResponse as _;
use cutcard::api::ListRulesetsRequest as _;
use cutcard::api::ListRulesetsResponse as _;
use cutcard::api::ListTablesRequest as _;
use cutcard::api::ListTablesResponse as _;
use cutcard::api::LobbyTable as _;
use cutcard::api::LogPlace as _;
use cutcard::api::MatchAction as _;
use cutcard::api::MatchDoubling as _;
use cutcard::api::MatchStanding as _;
use cutcard::api::Method as _;
use cutcard::api::NewBet as _;
use cutcard::api::Noted as _;
use cutcard::api::NothingCancelled as _;
use cutcard::api::Outcome as _;
use cutcard::api::Phase as _;
use cutcard::api::PlaceBetsRequest as _;
use cutcard::api::PlaceBetsResponse as _;
use cutcard::api::PlayRequest as _;
use cutcard::api::PlayResponse as _;
use cutcard::api::PlayerView as _;
use cutcard::api::PokerOutcome as _;
use cutcard::api::PresenceSet as _;
use cutcard::api::Refusal as _;
use cutcard::api::ReportDrawsRequest as _;
use cutcard::api::ReportDrawsResponse as _;
use cutcard::api::ResolveRequest as _;
use cutcard::api::ResolveResponse as _;
use cutcard::api::ResultOverdue as _;
use cutcard::api::RetractDrawsRequest as _;
use cutcard::api::RetractDrawsResponse as _;
use cutcard::api::Roads as _;
use cutcard::api::RouletteOutcome as _;
use cutcard::api::Round as _;
use cutcard::api::RoundAbandoned as _;
use cutcard::api::RoundEnded as _;
use cutcard::api::RoundOpened as _;
use cutcard::api::RoundVoided as _;
use cutcard::api::Ruleset as _;
use cutcard::api::RulesetInstalled as _;
use cutcard::api::SearchBetsRequest as _;
use cutcard::api::SearchBetsResponse as _;
use cutcard::api::Seat as _;
use cutcard::api::SeatLeft as _;
use cutcard::api::SeatTaken as _;
use cutcard::api::ServiceStarted as _;
use cutcard::api::SetPresenceRequest as _;
use cutcard::api::SetPresenceResponse as _;
use cutcard::api::Settlement as _;
use cutcard::api::SettlingResumed as _;
use cutcard::api::ShoeChanged as _;
use cutcard::api::SicBoOutcome as _;
use cutcard::api::Slip as _;
use cutcard::api::SlipCancelled as _;
use cutcard::api::SlipPlaced as _;
use cutcard::api::Source as _;
use cutcard::api::StoreRestored as _;
use cutcard::api::Table as _;
use cutcard::api::TableClosing as _;
use cutcard::api::TableSettings as _;
use cutcard::api::TableSummary as _;
use cutcard::api::TableUpdated as _;
use cutcard::api::TakeSeatRequest as _;
use cutcard::api::TakeSeatResponse as _;
use cutcard::api::TimedOut as _;
use cutcard::api::Totals as _;
use cutcard::api::TotalsGroup as _;
use cutcard::api::Turn as _;
use cutcard::api::UpdateTableRequest as _;
use cutcard::api::UpdateTableResponse as _;
use cutcard::api::VoidRoundRequest as _;
use cutcard::api::VoidRoundResponse as _;
use cutcard::api::WatchAdjustmentsRequest as _;
use cutcard::api::WatchAdjustmentsResponse as _;
use cutcard::api::WatchCrowdRequest as _;
use cutcard::api::WatchCrowdResponse as _;
use cutcard::api::WatchLobbyRequest as _;
use cutcard::api::WatchLobbyResponse as _;
use cutcard::api::WatchRequest as _;
use cutcard::api::WatchResponse as _;
use cutcard::api::WatchTableRequest as _;
use cutcard::api::WatchTableResponse as _;
use cutcard::api::WonderlandOutcome as _;
use cutcard::api::baccarat_outcome as _;
use cutcard::api::baccarat_outcome::Hand as _;
use cutcard::api::backgammon_outcome as _;
use cutcard::api::backgammon_outcome::Checkers as _;
use cutcard::api::backgammon_outcome::Ended as _;
use cutcard::api::backgammon_outcome::Step as _;
use cutcard::api::backgammon_outcome::Turn as _;
use cutcard::api::big_draw_outcome as _;
use cutcard::api::big_draw_outcome::Card as _;
use cutcard::api::big_draw_outcome::NumberedBox as _;
use cutcard::api::big_draw_outcome::Prize as _;
use cutcard::api::big_draw_outcome::Ticket as _;
use cutcard::api::blackjack_outcome as _;
use cutcard::api::blackjack_outcome::Hand as _;
use cutcard::api::blackjack_outcome::Seat as _;
use cutcard::api::bura_outcome as _;
use cutcard::api::bura_outcome::Ended as _;
use cutcard::api::bura_outcome::Shown as _;
use cutcard::api::bura_outcome::Trick as _;
use cutcard::api::dominoes_outcome as _;
use cutcard::api::dominoes_outcome::Ended as _;
use cutcard::api::dominoes_outcome::Layout as _;
use cutcard::api::dominoes_outcome::Left as _;
use cutcard::api::dominoes_outcome::Turn as _;
use cutcard::api::event as _;
use cutcard::api::event::Kind as _;
use cutcard::api::get_call_response as _;
use cutcard::api::get_call_response::Result as _;
use cutcard::api::get_scoreboard_response as _;
use cutcard::api::get_scoreboard_response::Result as _;
use cutcard::api::log_place as _;
use cutcard::api::log_place::Place as _;
use cutcard::api::noted as _;
use cutcard::api::noted::What as _;
use cutcard::api::outcome as _;
use cutcard::api::outcome::Game as _;
use cutcard::api::poker_outcome as _;
use cutcard::api::poker_outcome::Hand as _;
use cutcard::api::resolve_response as _;
use cutcard::api::resolve_response::Result as _;
use cutcard::api::roads as _;
use cutcard::api::roads::Cell as _;
use cutcard::api::roulette_outcome as _;
use cutcard::api::roulette_outcome::Lucky as _;
use cutcard::api::ruleset as _;
use cutcard::api::ruleset::Preset as _;
use cutcard::api::sic_bo_outcome as _;
use cutcard::api::sic_bo_outcome::Lit as _;
use cutcard::api::slip_placed as _;
use cutcard::api::slip_placed::Bet as _;
use cutcard::api::turn as _;
use cutcard::api::turn::Choice as _;
use cutcard::api::wonderland_outcome as _;
use cutcard::api::wonderland_outcome::BonusWheel as _;
use cutcard::api::wonderland_outcome::Boost as _;
use cutcard::api::wonderland_outcome::Character as _;
use cutcard::api::wonderland_outcome::Die as _;
use cutcard::api::wonderland_outcome::Grid as _;
use cutcard::api::wonderland_outcome::Outer as _;
use cutcard::api::wonderland_outcome::Respin as _;
use cutcard::api::wonderland_outcome::Roll as _;
use cutcard::api::wonderland_outcome::Row as _;
use cutcard::api::wonderland_outcome::Soldiers as _;
use cutcard::api::wonderland_outcome::Step as _;
use cutcard::api::wonderland_outcome::step as _;
use cutcard::api::wonderland_outcome::step::Step as _;
use cutcard::approved as _;
use cutcard::approved::Approved as _;
use cutcard::approved::BadApproved as _;
use cutcard::audit as _;
use cutcard::audit::AbandonedBet as _;
use cutcard::audit::AskedBy as _;
use cutcard::audit::BadExport as _;
use cutcard::audit::BadProof as _;
use cutcard::audit::BadScenario as _;
use cutcard::audit::CannotAudit as _;
use cutcard::audit::Check as _;
use cutcard::audit::CheckedExport as _;
use cutcard::audit::Corrected as _;
use cutcard::audit::Draws as _;
use cutcard::audit::Entry as _;
use cutcard::audit::Export as _;
use cutcard::audit::Failure as _;
use cutcard::audit::Finding as _;
use cutcard::audit::Kept as _;
use cutcard::audit::KeyChange as _;
use cutcard::audit::Moved as _;
use cutcard::audit::NotTheHouses as _;
use cutcard::audit::Offence as _;
use cutcard::audit::OpenRound as _;
use cutcard::audit::Proof as _;
use cutcard::audit::Receipt as _;
use cutcard::audit::Report as _;
use cutcard::audit::Restore as _;
use cutcard::audit::Retracted as _;
use cutcard::audit::RulesetUse as _;
use cutcard::audit::Scenario as _;
use cutcard::audit::Settled as _;
use cutcard::audit::SettledBet as _;
use cutcard::audit::Step as _;
use cutcard::audit::Studios as _;
use cutcard::audit::Totals as _;
use cutcard::audit::Verification as _;
use cutcard::audit::Void as _;
use cutcard::audit::VoidMoney as _;
use cutcard::cards as _;
use cutcard::cards::BadCards as _;
use cutcard::cards::BadShoe as _;
use cutcard::cards::BragClass as _;
use cutcard::cards::BragRank as _;
use cutcard::cards::Card as _;
use cutcard::cards::CardSet as _;
use cutcard::cards::HandClass as _;
use cutcard::cards::HandRank as _;
use cutcard::cards::PokerClass as _;
use cutcard::cards::PokerRank as _;
use cutcard::cards::Rank as _;
use cutcard::cards::Shoe as _;
use cutcard::cards::ShoeRule as _;
use cutcard::cards::Suit as _;
use cutcard::cards::UnknownCard as _;
use cutcard::fair as _;
use cutcard::fair::Assurance as _;
use cutcard::fair::BetTag as _;
use cutcard::fair::Cut as _;
use cutcard::fair::Digest as _;
use cutcard::fair::Error as _;
use cutcard::fair::Key as _;
use cutcard::fair::Keys as _;
use cutcard::fair::Opening as _;
use cutcard::fair::Origin as _;
use cutcard::fair::Purpose as _;
use cutcard::fair::Seed as _;
use cutcard::fair::Stream as _;
use cutcard::fair::TableId as _;
use cutcard::fair::Terms as _;
use cutcard::games as _;
use cutcard::games::BadRuleset as _;
use cutcard::games::Bet as _;
use cutcard::games::BetNo as _;
use cutcard::games::Chance as _;
use cutcard::games::Faces as _;
use cutcard::games::Felt as _;
use cutcard::games::Game as _;
use cutcard::games::Illegal as _;
use cutcard::games::Limited as _;
use cutcard::games::Line as _;
use cutcard::games::NoAction as _;
use cutcard::games::Offer as _;
use cutcard::games::Payout as _;
use cutcard::games::Physical as _;
use cutcard::games::Play as _;
use cutcard::games::Price as _;
use cutcard::games::Rules as _;
use cutcard::games::Ruleset as _;
use cutcard::games::Seat as _;
use cutcard::games::Seating as _;
use cutcard::games::Turn as _;
use cutcard::games::Visitor as _;
use cutcard::games::Weighted as _;
use cutcard::games::baccarat as _;
use cutcard::games::baccarat::Baccarat as _;
use cutcard::games::baccarat::Coup as _;
use cutcard::games::baccarat::Spot as _;
use cutcard::games::backgammon as _;
use cutcard::games::backgammon::Backgammon as _;
use cutcard::games::backgammon::Position as _;
use cutcard::games::backgammon::State as _;
use cutcard::games::big_draw as _;
use cutcard::games::big_draw::Action as _;
use cutcard::games::big_draw::BOXES as _;
use cutcard::games::big_draw::BigDraw as _;
use cutcard::games::big_draw::Boost as _;
use cutcard::games::big_draw::PRIZES as _;
use cutcard::games::big_draw::Round as _;
use cutcard::games::big_draw::Spot as _;
use cutcard::games::big_draw::Ticket as _;
use cutcard::games::blackjack as _;
use cutcard::games::blackjack::Action as _;
use cutcard::games::blackjack::Blackjack as _;
use cutcard::games::blackjack::Crowd as _;
use cutcard::games::blackjack::EMPTY_SEAT as _;
use cutcard::games::blackjack::Hand as _;
use cutcard::games::blackjack::Round as _;
use cutcard::games::blackjack::Spot as _;
use cutcard::games::blackjack::Standing as _;
use cutcard::games::blackjack::Total as _;
use cutcard::games::blackjack::Unlimited as _;
use cutcard::games::blackjack::value as _;
use cutcard::games::bura as _;
use cutcard::games::bura::Bura as _;
use cutcard::games::bura::State as _;
use cutcard::games::dominoes as _;
use cutcard::games::dominoes::Dominoes as _;
use cutcard::games::dominoes::Lay as _;
use cutcard::games::dominoes::State as _;
use cutcard::games::dragon_tiger as _;
use cutcard::games::dragon_tiger::DragonTiger as _;
use cutcard::games::dragon_tiger::Spot as _;
use cutcard::games::draw as _;
use cutcard::games::draw::Draw as _;
use cutcard::games::matches as _;
use cutcard::games::matches::Action as _;
use cutcard::games::matches::Match as _;
use cutcard::games::matches::Rake as _;
use cutcard::games::matches::Round as _;
use cutcard::games::matches::Tier as _;
use cutcard::games::poker as _;
use cutcard::games::poker::Action as _;
use cutcard::games::poker::Bonus as _;
use cutcard::games::poker::Brag as _;
use cutcard::games::poker::BragSide as _;
use cutcard::games::poker::Class as _;
use cutcard::games::poker::Deal as _;
use cutcard::games::poker::FOLDED as _;
use cutcard::games::poker::FivePlusOne as _;
use cutcard::games::poker::Holdem as _;
use cutcard::games::poker::Layout as _;
use cutcard::games::poker::Poker as _;
use cutcard::games::poker::Round as _;
use cutcard::games::poker::Showdown as _;
use cutcard::games::poker::Spot as _;
use cutcard::games::poker::Stud as _;
use cutcard::games::poker::Variant as _;
use cutcard::games::roulette as _;
use cutcard::games::roulette::Area as _;
use cutcard::games::roulette::Lucky as _;
use cutcard::games::roulette::Pocket as _;
use cutcard::games::roulette::Roulette as _;
use cutcard::games::roulette::Spin as _;
use cutcard::games::roulette::Spot as _;
use cutcard::games::roulette::Spread as _;
use cutcard::games::roulette::Track as _;
use cutcard::games::sic_bo as _;
use cutcard::games::sic_bo::Roll as _;
use cutcard::games::sic_bo::SicBo as _;
use cutcard::games::sic_bo::Spot as _;
use cutcard::games::wonderland as _;
use cutcard::games::wonderland::Bonus as _;
use cutcard::games::wonderland::Choice as _;
use cutcard::games::wonderland::Die as _;
use cutcard::games::wonderland::Grid as _;
use cutcard::games::wonderland::Mystery as _;
use cutcard::games::wonderland::Outer as _;
use cutcard::games::wonderland::Prize as _;
use cutcard::games::wonderland::Round as _;
use cutcard::games::wonderland::Sector as _;
use cutcard::games::wonderland::Spot as _;
use cutcard::games::wonderland::Total as _;
use cutcard::games::wonderland::Wheel as _;
use cutcard::games::wonderland::WonderSpins as _;
use cutcard::games::wonderland::Wonderland as _;
use cutcard::ledger as _;
use cutcard::ledger::BadSum as _;
use cutcard::ledger::Ledger as _;
use cutcard::ledger::Movement as _;
use cutcard::ledger::Posting as _;
use cutcard::ledger::Sum as _;
use cutcard::ledger::Totals as _;
use cutcard::log as _;
use cutcard::log::BadNote as _;
use cutcard::log::BadWitnesses as _;
use cutcard::log::Checkpoint as _;
use cutcard::log::Cosigned as _;
use cutcard::log::VerifierKey as _;
use cutcard::log::Vouched as _;
use cutcard::log::Witnesses as _;
use cutcard::log::is_consistent as _;
use cutcard::log::is_included as _;
use cutcard::lowest_preset_stake as _;
use cutcard::money as _;
use cutcard::money::Amount as _;
use cutcard::money::ByCurrency as _;
use cutcard::money::Currency as _;
use cutcard::money::Error as _;
use cutcard::money::MAX_PLACES as _;
use cutcard::money::Odds as _;
use cutcard::sources as _;
use cutcard::sources::checksums as _;
use cutcard::text as _;
use cutcard::text::Decoded as _;
use cutcard::text::NotText as _;
use cutcard::text::check as _;
use cutcard::text::decode as _;
use cutcard::text::read as _;
use cutcard::text::read_pem as _;
use cutcard::text::read_verbatim as _;
use cutcard::text::signature as _;
#[cfg(feature = "full")]
mod full {
const _: () = { use cutcard_statistical_tests::Verdict as E; assert!(E::Pass as i128 == 0 && E::Fail as i128 == 1 && E::Insufficient as i128 == 2) };
fn _1101(a: &[f64]) -> f64 { cutcard_statistical_tests::uniformity_p(a) }
fn _1102(a: &[u32]) -> Result<cutcard_statistical_tests::draws::Model, cutcard_statistical_tests::draws::ModelError> { <cutcard_statistical_tests::draws::Model>::weighted(a) }
fn _1103(a: &[u8]) -> cutcard_statistical_tests::nist::Bits { <cutcard_statistical_tests::nist::Bits>::from_bytes(a) }
fn _1104(a: &cutcard::client::Client) -> cutcard::api::audit_client::AuditClient<cutcard::client::Connection> { <cutcard::client::Client>::audit(a) }
fn _1105(a: &cutcard::client::Client) -> cutcard::api::rounds_client::RoundsClient<cutcard::client::Connection> { <cutcard::client::Client>::rounds(a) }
fn _1106(a: &cutcard::client::Client) -> cutcard::api::settlements_client::SettlementsClient<cutcard::client::Connection> { <cutcard::client::Client>::settlements(a) }
fn _1107(a: &cutcard::client::Client) -> cutcard::api::tables_client::TablesClient<cutcard::client::Connection> { <cutcard::client::Client>::tables(a) }
fn _1108(a: &cutcard::client::Client) -> cutcard::client::Connection { <cutcard::client::Client>::connection(a) }
fn _1109(a: &cutcard::client::Target, b: &str) -> impl Future<Output = Result<cutcard::client::Client, cutcard::client::ConnectError>> + Send { <cutcard::client::Target>::connect(a, b) }
fn _1110(a: &cutcard::service::ApiKeys) -> Result<Vec<Result<cutcard::service::ApiKey, cutcard::service::KeyError>>, cutcard::service::KeyError> { <cutcard::service::ApiKeys>::files(a) }
fn _1111(a: &cutcard::service::ApiKeys) -> Result<Vec<cutcard::service::ApiKey>, cutcard::service::KeyError> { <cutcard::service::ApiKeys>::list(a) }
fn _1112(a: &cutcard::service::ApiKeys) -> Result<std::collections::BTreeMap<String, std::sync::Arc<[String]>>, cutcard::service::KeyError> { <cutcard::service::ApiKeys>::accepted_owners(a) }
fn _1113(a: &cutcard::service::ApiKeys, b: &str) -> Result<cutcard::service::ApiKey, cutcard::service::KeyError> { <cutcard::service::ApiKeys>::revoke(a, b) }
fn _1114(a: &cutcard::service::ApiKeys, b: &str, c: Option<&[String]>) -> Result<(), cutcard::service::KeyError> { <cutcard::service::ApiKeys>::accept(a, b, c) }
fn _1115(a: &cutcard::service::ApiKeys, b: &str, c: cutcard::service::Role, d: bool) -> Result<(cutcard::service::ApiKey, String), cutcard::service::KeyError> { <cutcard::service::ApiKeys>::create(a, b, c, d) }
fn _1116(a: &cutcard::service::ApiKeys, b: &str, c: cutcard::service::Role, d: bool, e: &str) -> Result<(cutcard::service::ApiKey, String), cutcard::service::KeyError> { <cutcard::service::ApiKeys>::create_labelled(a, b, c, d, e) }
fn _1117(a: &cutcard::service::Config) -> Result<cutcard::service::Offline, cutcard::service::StoreError> { <cutcard::service::Offline>::open(a) }
fn _1118(a: &cutcard::service::Config, b: &[&std::path::Path], c: u64, d: impl FnMut(u64, u64)) -> Result<cutcard::service::Restored, cutcard::service::StoreError> { cutcard::service::restore_from(a, b, c, d) }
fn _1119(a: &cutcard::service::Config, b: &cutcard::log::Witnesses) -> Result<cutcard::service::Submitted, cutcard::service::StoreError> { cutcard::service::submit_checkpoint(a, b) }
fn _1120(a: &cutcard::service::Config, b: &cutcard::service::ApiKeys, c: Option<u64>) -> Result<cutcard::service::Rotated, cutcard::service::StoreError> { cutcard::service::rotate_keys(a, b, c) }
fn _1121(a: &cutcard::service::Config, b: &std::path::Path, c: impl FnMut(u64, u64)) -> Result<cutcard::log::Checkpoint, cutcard::service::StoreError> { cutcard::service::backup(a, b, c) }
fn _1122(a: &cutcard::service::Config, b: &str, c: i64, d: impl FnMut(u64, u64)) -> Result<cutcard::service::Archiving, cutcard::service::StoreError> { cutcard::service::archive(a, b, c, d) }
fn _1123(a: &cutcard::service::Config, b: Option<&cutcard::log::Checkpoint>, c: &std::path::Path, d: impl FnMut(u64, u64)) -> Result<cutcard::log::Checkpoint, cutcard::service::StoreError> { cutcard::service::backup_since(a, b, c, d) }
fn _1124(a: &cutcard::service::Config, b: Option<&std::path::Path>, c: u64, d: impl FnMut(u64, u64)) -> Result<cutcard::service::Restored, cutcard::service::StoreError> { cutcard::service::restore(a, b, c, d) }
fn _1125(a: &cutcard::service::Config, b: impl FnMut(u64, u64)) -> Result<cutcard::log::Checkpoint, cutcard::service::StoreError> { cutcard::service::migrate(a, b) }
fn _1126(a: &cutcard::service::Offline, b: &cutcard::api::ExportLogRequest, c: &mut dyn std::io::Write, d: impl FnMut(u64, u64)) -> std::io::Result<()> { <cutcard::service::Offline>::export(a, b, c, d) }
fn _1127(a: &cutcard::service::Offline, b: &cutcard::api::GetProofRequest) -> Result<cutcard::audit::Proof, cutcard::service::StoreError> { <cutcard::service::Offline>::proof(a, b) }
fn _1128(a: &cutcard::service::Offline, b: u64, c: u64) -> Result<Vec<cutcard::fair::Digest>, cutcard::service::StoreError> { <cutcard::service::Offline>::consistency(a, b, c) }
fn _1129(a: &cutcard::service::Orders) -> Result<cutcard::service::SwitchedOff, cutcard::service::KeyError> { <cutcard::service::Orders>::switched_off(a) }
fn _1130(a: &cutcard::service::Orders, b: cutcard::service::Order) -> Result<(), cutcard::service::KeyError> { <cutcard::service::Orders>::give(a, b) }
fn _1131(a: &cutcard::service::Server) -> impl Future<Output = cutcard::service::StoreError> + Send { <cutcard::service::Server>::failure(a) }
fn _1132(a: &cutcard::service::Server) -> std::net::SocketAddr { <cutcard::service::Server>::address(a) }
fn _1133(a: &cutcard::service::Witness) -> Result<Vec<cutcard::service::WitnessedLog>, cutcard::service::WitnessError> { <cutcard::service::Witness>::logs(a) }
fn _1134(a: &cutcard::service::Witness) -> String { <cutcard::service::Witness>::key(a) }
fn _1135(a: &cutcard::service::Witness, b: &str, c: &cutcard::log::VerifierKey) -> Result<(), cutcard::service::WitnessError> { <cutcard::service::Witness>::approve(a, b, c) }
fn _1136(a: &cutcard::service::WitnessServer) -> std::net::SocketAddr { <cutcard::service::WitnessServer>::address(a) }
fn _1137(a: &cutcard_statistical_tests::draws::Model) -> Option<cutcard_statistical_tests::draws::Model> { <cutcard_statistical_tests::draws::Model>::unordered(a) }
fn _1138(a: &cutcard_statistical_tests::draws::Model) -> bool { <cutcard_statistical_tests::draws::Model>::is_shuffle(a) }
fn _1139(a: &cutcard_statistical_tests::draws::Model) -> cutcard_statistical_tests::draws::Battery { <cutcard_statistical_tests::draws::Battery>::new(a) }
fn _1140(a: &cutcard_statistical_tests::draws::Model) -> cutcard_statistical_tests::draws::RecordBattery { <cutcard_statistical_tests::draws::RecordBattery>::new(a) }
fn _1141(a: &cutcard_statistical_tests::draws::Model) -> usize { <cutcard_statistical_tests::draws::Model>::per_round(a) }
fn _1142(a: &cutcard_statistical_tests::draws::Model) -> usize { <cutcard_statistical_tests::draws::Model>::values(a) }
fn _1143(a: &cutcard_statistical_tests::draws::Model, b: &[u64]) -> Result<cutcard_statistical_tests::draws::Results, cutcard_statistical_tests::draws::DataError> { <cutcard_statistical_tests::draws::Battery>::of_counts(a, b) }
fn _1144(a: &cutcard_statistical_tests::draws::Model, b: u64) -> Vec<(f64, f64)> { <cutcard_statistical_tests::draws::Model>::expected_counts(a, b) }
fn _1145(a: &cutcard_statistical_tests::nist::Bits) -> bool { <cutcard_statistical_tests::nist::Bits>::is_empty(a) }
fn _1146(a: &cutcard_statistical_tests::nist::Bits) -> usize { <cutcard_statistical_tests::nist::Bits>::len(a) }
fn _1147(a: &cutcard_statistical_tests::nist::Bits, b: usize, c: usize) -> cutcard_statistical_tests::nist::Bits { <cutcard_statistical_tests::nist::Bits>::slice(a, b, c) }
fn _1148(a: &cutcard_statistical_tests::nist::Suite, b: &cutcard_statistical_tests::nist::Bits) -> Vec<cutcard_statistical_tests::Finding> { <cutcard_statistical_tests::nist::Suite>::run(a, b) }
fn _1149(a: &cutcard_statistical_tests::nist::Tally) -> Vec<cutcard_statistical_tests::Finding> { <cutcard_statistical_tests::nist::Tally>::findings(a) }
fn _1150(a: &cutcard_statistical_tests::nist::Tally) -> Vec<cutcard_statistical_tests::nist::Row> { <cutcard_statistical_tests::nist::Tally>::rows(a) }
fn _1151(a: &cutcard_statistical_tests::nist::Tally) -> u64 { <cutcard_statistical_tests::nist::Tally>::streams(a) }
fn _1152(a: &mut cutcard_statistical_tests::draws::Battery, b: &[u16]) -> Result<(), cutcard_statistical_tests::draws::DataError> { <cutcard_statistical_tests::draws::Battery>::push(a, b) }
fn _1153(a: &mut cutcard_statistical_tests::draws::RecordBattery, b: &[u16]) -> Result<(), cutcard_statistical_tests::draws::DataError> { <cutcard_statistical_tests::draws::RecordBattery>::push(a, b) }
fn _1154(a: &mut cutcard_statistical_tests::draws::SeedDuplicates, b: u64) { <cutcard_statistical_tests::draws::SeedDuplicates>::push(a, b) }
fn _1155(a: &mut cutcard_statistical_tests::nist::Tally, b: &[cutcard_statistical_tests::Finding]) { <cutcard_statistical_tests::nist::Tally>::add(a, b) }
fn _1156(a: &std::path::Path) -> Result<Vec<cutcard::games::Ruleset>, cutcard::files::Error> { cutcard::files::read_rulesets(a) }
fn _1157(a: &std::path::Path) -> Result<cutcard::approved::Approved, cutcard::files::Error> { cutcard::files::read_approved(a) }
fn _1158(a: &std::path::Path) -> Result<cutcard::service::Witness, cutcard::service::WitnessError> { <cutcard::service::Witness>::open(a) }
fn _1159(a: &std::path::Path) -> cutcard::service::ApiKeys { <cutcard::service::ApiKeys>::in_folder(a) }
fn _1160(a: &std::path::Path, b: &std::path::Path, c: &str, d: &str) -> Result<usize, cutcard::service::StoreError> { cutcard::service::guard_keys(a, b, c, d) }
fn _1161(a: &std::path::Path, b: &str) -> Result<cutcard::service::Witness, cutcard::service::WitnessError> { <cutcard::service::Witness>::create(a, b) }
fn _1162(a: &std::path::Path, b: u64) -> Result<String, cutcard::files::Error> { cutcard::files::read_lines(a, b) }
fn _1163(a: &std::path::Path, b: u64) -> Result<String, cutcard::files::Error> { cutcard::files::read_text(a, b) }
fn _1164(a: &str) -> Result<cutcard::games::Ruleset, cutcard::files::Error> { cutcard::files::find_ruleset(a) }
fn _1165(a: &str) -> impl Future<Output = Result<cutcard::client::Client, cutcard::client::ConnectError>> + Send { <cutcard::client::Client>::connect(a) }
fn _1166(a: &tonic::Status) -> Option<String> { cutcard::client::reason(a) }
fn _1167(a: &tonic::Status) -> bool { cutcard::client::is_final(a) }
fn _1168(a: &tonic::Status) -> bool { cutcard::client::is_refundable(a) }
fn _1169(a: &tonic::Status) -> bool { cutcard::client::is_retryable(a) }
fn _1170(a: Vec<cutcard_statistical_tests::Finding>, b: cutcard_statistical_tests::Confidence) -> cutcard_statistical_tests::Report { <cutcard_statistical_tests::Report>::judge(a, b) }
fn _1171(a: cutcard::service::ApiKeys) -> cutcard::service::Orders { <cutcard::service::Orders>::beside(a) }
fn _1172(a: cutcard::service::ApiKeys, b: &str, c: &str) -> cutcard::service::ApiKeys { <cutcard::service::ApiKeys>::changed_by(a, b, c) }
fn _1173(a: cutcard::service::Config) -> impl Future<Output = Result<cutcard::service::Server, cutcard::service::StartError>> + Send { <cutcard::service::Server>::start(a) }
fn _1174(a: cutcard::service::Server) -> impl Future<Output = ()> + Send { <cutcard::service::Server>::stop(a) }
fn _1175(a: cutcard::service::Witness, b: std::net::SocketAddr, c: Option<&cutcard::service::Tls>) -> std::io::Result<cutcard::service::WitnessServer> { <cutcard::service::WitnessServer>::bind(a, b, c) }
fn _1176(a: cutcard::service::WitnessServer, b: impl std::future::Future<Output = ()> + Send) -> impl Future<Output = ()> + Send { <cutcard::service::WitnessServer>::serve(a, b) }
fn _1177(a: cutcard_statistical_tests::Confidence) -> f64 { <cutcard_statistical_tests::Confidence>::false_alarm_rate(a) }
fn _1178(a: cutcard_statistical_tests::Confidence, b: u32) -> cutcard_statistical_tests::Confidence { <cutcard_statistical_tests::Confidence>::shared_by(a, b) }
fn _1179(a: cutcard_statistical_tests::draws::Battery) -> cutcard_statistical_tests::draws::Results { <cutcard_statistical_tests::draws::Battery>::finish(a) }
fn _1180(a: cutcard_statistical_tests::draws::RecordBattery) -> (cutcard_statistical_tests::draws::Results, Vec<std::ops::RangeInclusive<u64>>) { <cutcard_statistical_tests::draws::RecordBattery>::finish(a) }
fn _1181(a: cutcard_statistical_tests::draws::SeedDuplicates) -> cutcard_statistical_tests::Finding { <cutcard_statistical_tests::draws::SeedDuplicates>::finish(a) }
fn _1182(a: impl Into<std::path::PathBuf>) -> cutcard::service::Config { <cutcard::service::Config>::new(a) }
fn _1183(a: std::path::PathBuf, b: std::path::PathBuf, c: Option<std::path::PathBuf>) -> cutcard::service::Tls { <cutcard::service::Tls>::new(a, b, c) }
fn _1184(a: u64) -> Result<String, cutcard::files::Error> { cutcard::files::read_standard_input(a) }
fn _1185(a: u64, b: u64, c: f64) -> f64 { cutcard_statistical_tests::binomial_at_least(a, b, c) }
fn _1186(a: usize) -> Result<cutcard_statistical_tests::draws::Model, cutcard_statistical_tests::draws::ModelError> { <cutcard_statistical_tests::draws::Model>::uniform(a) }
fn _1187(a: usize) -> cutcard_statistical_tests::nist::Tally { <cutcard_statistical_tests::nist::Tally>::new(a) }
fn _1188(a: usize, b: u8, c: usize) -> Result<cutcard_statistical_tests::draws::Model, cutcard_statistical_tests::draws::ModelError> { <cutcard_statistical_tests::draws::Model>::urn(a, b, c) }
fn _1189(a: usize, b: usize) -> Result<cutcard_statistical_tests::draws::Model, cutcard_statistical_tests::draws::ModelError> { <cutcard_statistical_tests::draws::Model>::dice(a, b) }
fn _1190(x: cutcard::client::Bearer) -> impl Clone + Send + Sync + std::fmt::Debug + tonic::service::Interceptor { x }
fn _1191(x: cutcard::client::Client) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _1192(x: cutcard::client::ConnectError) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1193(x: cutcard::client::Connection) -> tonic::service::interceptor::InterceptedService<tonic::transport::Channel, cutcard::client::Bearer> { x }
fn _1194(x: cutcard::client::Target) -> impl Clone + Default + Send + Sync + clap::Args + clap::FromArgMatches { x }
fn _1195(x: cutcard::client::Target) { let _: Option<String> = x.api_key; let _: Option<std::path::PathBuf> = x.server_ca; let _: Option<std::path::PathBuf> = x.client_cert; let _: Option<std::path::PathBuf> = x.client_key; }
fn _1196(x: cutcard::files::Error) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1197(x: cutcard::files::Error) { use cutcard::files::Error as E; match x { E::Unreadable { path: _path, cause: _cause } => { let _: std::path::PathBuf = _path; let _: std::io::Error = _cause; } E::TooLarge { path: _path, most: _most } => { let _: std::path::PathBuf = _path; let _: u64 = _most; } E::NotText { path: _path } => { let _: std::path::PathBuf = _path; } E::Ruleset { path: _path, cause: _cause } => { let _: std::path::PathBuf = _path; let _: cutcard::games::BadRuleset = _cause; } E::UnknownRuleset(_0) => { let _: String = _0; } E::Approved { path: _path, cause: _cause } => { let _: std::path::PathBuf = _path; let _: cutcard::approved::BadApproved = _cause; } _ => {} } }
fn _1198(x: cutcard::service::ApiKey) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1199(x: cutcard::service::ApiKey) { let _: String = x.id; let _: String = x.operator; let _: cutcard::service::Role = x.role; let _: bool = x.whole_log; let _: bool = x.revoked; let _: String = x.sha256; let _: String = x.label; let _: Option<cutcard::service::Asked> = x.creation; let _: Option<cutcard::service::Asked> = x.revocation; }
fn _1200(x: cutcard::service::ApiKeys) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _1201(x: cutcard::service::Archiving) -> impl Default + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1202(x: cutcard::service::Archiving) { let _: u64 = x.events; let _: Vec<String> = x.segments; let _: u64 = x.bytes; }
fn _1203(x: cutcard::service::Asked) -> impl Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1204(x: cutcard::service::Asked) { let _: String = x.by; let _: String = x.reason; let _: i64 = x.at_millis; }
fn _1205(x: cutcard::service::Config) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _1206(x: cutcard::service::Config) { let _: std::path::PathBuf = x.data; let _: Option<cutcard::service::DatabaseUrl> = x.database; let _: std::path::PathBuf = x.keys; let _: std::net::SocketAddr = x.listen; let _: Option<cutcard::fair::Origin> = x.origin; let _: Vec<cutcard::games::Ruleset> = x.rulesets; let _: Option<cutcard::approved::Approved> = x.approved; let _: usize = x.queue; let _: std::time::Duration = x.heartbeat; let _: u32 = x.rate_limit; let _: std::time::Duration = x.guest_clock_floor; let _: Option<u64> = x.most_timed_tables; let _: Option<cutcard::service::Tls> = x.tls; let _: Option<std::net::SocketAddr> = x.metrics; let _: Option<std::time::Duration> = x.console; }
fn _1207(x: cutcard::service::DatabaseUrl) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::str::FromStr<Err = std::convert::Infallible> { x }
fn _1208(x: cutcard::service::KeyError) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1209(x: cutcard::service::KeyError) { use cutcard::service::KeyError as E; match x { E::File { path: _path, cause: _cause } => { let _: std::path::PathBuf = _path; let _: std::io::Error = _cause; } E::Operator => { } E::DealerWithLog => { } E::Unknown(_0) => { let _: String = _0; } _ => {} } }
fn _1210(x: cutcard::service::Offline) -> impl Send + Sync { x }
fn _1211(x: cutcard::service::Order) -> impl Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1212(x: cutcard::service::Order) { use cutcard::service::Order as E; match x { E::Off { game: _game } => { let _: Option<String> = _game; } E::On { game: _game } => { let _: Option<String> = _game; } E::Check => { } _ => {} } }
fn _1213(x: cutcard::service::Orders) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _1214(x: cutcard::service::Restored) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1215(x: cutcard::service::Restored) { let _: u64 = x.epoch; let _: u64 = x.events; let _: Option<u64> = x.lost_at_least; let _: u64 = x.tables_closed; let _: Vec<cutcard::audit::AbandonedBet> = x.open_bets; }
fn _1216(x: cutcard::service::Role) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + clap::ValueEnum + serde::Serialize + std::fmt::Debug { x }
fn _1217(x: cutcard::service::Role) { use cutcard::service::Role as E; match x { E::Backend => { } E::Auditor => { } E::Admin => { } E::Dealer => { } _ => {} } }
fn _1218(x: cutcard::service::Rotated) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1219(x: cutcard::service::Rotated) { let _: usize = x.number; let _: String = x.old; let _: String = x.new; }
fn _1220(x: cutcard::service::Server) -> impl Send + Sync { x }
fn _1221(x: cutcard::service::StartError) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1222(x: cutcard::service::StoreError) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1223(x: cutcard::service::Submitted) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1224(x: cutcard::service::Submitted) { let _: String = x.checkpoint; let _: Option<cutcard::log::Vouched> = x.vouched; let _: Vec<cutcard::service::Withheld> = x.withheld; }
fn _1225(x: cutcard::service::SwitchedOff) -> std::collections::BTreeMap<Option<String>, cutcard::service::Asked> { x }
fn _1226(x: cutcard::service::Tls) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _1227(x: cutcard::service::Withheld) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1228(x: cutcard::service::Withheld) { let _: String = x.witness; let _: bool = x.disputes; let _: String = x.why; }
fn _1229(x: cutcard::service::Witness) -> impl Send + Sync { x }
fn _1230(x: cutcard::service::WitnessError) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1231(x: cutcard::service::WitnessServer) -> impl Send + Sync { x }
fn _1232(x: cutcard::service::WitnessedLog) -> impl Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1233(x: cutcard::service::WitnessedLog) { let _: String = x.log; let _: String = x.key; let _: u64 = x.events; let _: Vec<std::path::PathBuf> = x.forks; let _: Vec<std::path::PathBuf> = x.unproved; }
fn _1234(x: cutcard_statistical_tests::Confidence) -> impl Clone + Copy + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cutcard_statistical_tests::ConfidenceError> { x }
fn _1235(x: cutcard_statistical_tests::ConfidenceError) -> impl Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1236(x: cutcard_statistical_tests::Finding) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _1237(x: cutcard_statistical_tests::Finding) { let _: String = x.name; }
fn _1238(x: cutcard_statistical_tests::Judged) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1239(x: cutcard_statistical_tests::Judged) { let _: String = x.name; let _: Option<f64> = x.statistic; let _: Option<u64> = x.df; let _: Option<f64> = x.p; let _: Option<f64> = x.p_too_good; let _: cutcard_statistical_tests::Verdict = x.verdict; let _: Option<u64> = x.needed; let _: Option<String> = x.note; }
fn _1240(x: cutcard_statistical_tests::Report) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1241(x: cutcard_statistical_tests::Report) { let _: cutcard_statistical_tests::Verdict = x.verdict; let _: cutcard_statistical_tests::Confidence = x.confidence; let _: f64 = x.threshold; let _: Vec<cutcard_statistical_tests::Judged> = x.tests; }
fn _1242(x: cutcard_statistical_tests::Verdict) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display { x }
fn _1243(x: cutcard_statistical_tests::Verdict) { use cutcard_statistical_tests::Verdict as E; match x { E::Pass => { } E::Fail => { } E::Insufficient => { } } }
fn _1244(x: cutcard_statistical_tests::draws::Battery) -> impl Send { x }
fn _1245(x: cutcard_statistical_tests::draws::DataError) -> impl Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1246(x: cutcard_statistical_tests::draws::DataError) { use cutcard_statistical_tests::draws::DataError as E; match x { E::Length { found: _found, expected: _expected } => { let _: usize = _found; let _: usize = _expected; } E::OutOfRange(_0) => { let _: u16 = _0; } E::Exhausted(_0) => { let _: u16 = _0; } E::Total { per_round: _per_round } => { let _: usize = _per_round; } _ => {} } }
fn _1247(x: cutcard_statistical_tests::draws::Model) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _1248(x: cutcard_statistical_tests::draws::ModelError) -> impl Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { x }
fn _1249(x: cutcard_statistical_tests::draws::ModelError) { use cutcard_statistical_tests::draws::ModelError as E; match x { E::Values { found: _found, most: _most } => { let _: usize = _found; let _: usize = _most; } E::PerRound { found: _found, most: _most } => { let _: usize = _found; let _: usize = _most; } E::ZeroWeight => { } _ => {} } }
fn _1250(x: cutcard_statistical_tests::draws::RecordBattery) -> impl Send { x }
fn _1251(x: cutcard_statistical_tests::draws::Results) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _1252(x: cutcard_statistical_tests::draws::Results) { let _: u64 = x.rounds; let _: Vec<u64> = x.counts; let _: Vec<cutcard_statistical_tests::Finding> = x.findings; }
fn _1253(x: cutcard_statistical_tests::draws::SeedDuplicates) -> impl Default + Send + Sync { x }
fn _1254(x: cutcard_statistical_tests::nist::Bits) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug { x }
fn _1255(x: cutcard_statistical_tests::nist::Row) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { x }
fn _1256(x: cutcard_statistical_tests::nist::Row) { let _: String = x.name; let _: [u64; 10] = x.histogram; let _: f64 = x.uniformity_p; let _: u64 = x.passed; let _: u64 = x.streams; let _: bool = x.within_nist_limits; }
fn _1257(x: cutcard_statistical_tests::nist::Suite) -> impl Default + Send + Sync { x }
fn _1258(x: cutcard_statistical_tests::nist::Tally) -> impl Clone + Send + Sync + std::fmt::Debug { x }
fn _1259<'de>(x: cutcard::service::ApiKey) -> impl serde::Deserialize<'de> { x }
fn _1260<'de>(x: cutcard::service::Asked) -> impl serde::Deserialize<'de> { x }
fn _1261<'de>(x: cutcard::service::Order) -> impl serde::Deserialize<'de> { x }
fn _1262<'de>(x: cutcard::service::Role) -> impl serde::Deserialize<'de> { x }
fn _1263<'this>(a: &'this cutcard::service::Server) -> &'this cutcard::fair::Origin { <cutcard::service::Server>::origin(a) }
fn _1264<'this>(a: &'this cutcard_statistical_tests::Report, b: cutcard_statistical_tests::Verdict) -> impl Iterator<Item = &'this cutcard_statistical_tests::Judged> { <cutcard_statistical_tests::Report>::with_verdict(a, b) }
fn _1265<T: Clone>(x: cutcard::api::audit_client::AuditClient<T>) -> impl Clone { x }
fn _1266<T: Clone>(x: cutcard::api::rounds_client::RoundsClient<T>) -> impl Clone { x }
fn _1267<T: Clone>(x: cutcard::api::settlements_client::SettlementsClient<T>) -> impl Clone { x }
fn _1268<T: Clone>(x: cutcard::api::tables_client::TablesClient<T>) -> impl Clone { x }
fn _1269<T: std::fmt::Debug>(x: cutcard::api::audit_client::AuditClient<T>) -> impl std::fmt::Debug { x }
fn _1270<T: std::fmt::Debug>(x: cutcard::api::rounds_client::RoundsClient<T>) -> impl std::fmt::Debug { x }
fn _1271<T: std::fmt::Debug>(x: cutcard::api::settlements_client::SettlementsClient<T>) -> impl std::fmt::Debug { x }
fn _1272<T: std::fmt::Debug>(x: cutcard::api::tables_client::TablesClient<T>) -> impl std::fmt::Debug { x }
fn _1273<T>(x: cutcard::api::audit_client::AuditClient<T>) -> impl Send where T: Send { x }
fn _1274<T>(x: cutcard::api::audit_client::AuditClient<T>) -> impl Sync where T: Sync { x }
fn _1275<T>(x: cutcard::api::rounds_client::RoundsClient<T>) -> impl Send where T: Send { x }
fn _1276<T>(x: cutcard::api::rounds_client::RoundsClient<T>) -> impl Sync where T: Sync { x }
fn _1277<T>(x: cutcard::api::settlements_client::SettlementsClient<T>) -> impl Send where T: Send { x }
fn _1278<T>(x: cutcard::api::settlements_client::SettlementsClient<T>) -> impl Sync where T: Sync { x }
fn _1279<T>(x: cutcard::api::tables_client::TablesClient<T>) -> impl Send where T: Send { x }
fn _1280<T>(x: cutcard::api::tables_client::TablesClient<T>) -> impl Sync where T: Sync { x }
use cutcard::api::audit_client as _;
use cutcard::api::audit_client::AuditClient as _;
use cutcard::api::rounds_client as _;
use cutcard::api::rounds_client::RoundsClient as _;
use cutcard::api::settlements_client as _;
use cutcard::api::settlements_client::SettlementsClient as _;
use cutcard::api::tables_client as _;
use cutcard::api::tables_client::TablesClient as _;
use cutcard::client as _;
use cutcard::client::Bearer as _;
use cutcard::client::Client as _;
use cutcard::client::ConnectError as _;
use cutcard::client::Connection as _;
use cutcard::client::Target as _;
use cutcard::client::is_final as _;
use cutcard::client::is_refundable as _;
use cutcard::client::is_retryable as _;
use cutcard::client::reason as _;
use cutcard::files as _;
use cutcard::files::Error as _;
use cutcard::files::find_ruleset as _;
use cutcard::files::read_approved as _;
use cutcard::files::read_lines as _;
use cutcard::files::read_rulesets as _;
use cutcard::files::read_standard_input as _;
use cutcard::files::read_text as _;
use cutcard::service as _;
use cutcard::service::ApiKey as _;
use cutcard::service::ApiKeys as _;
use cutcard::service::Archiving as _;
use cutcard::service::Asked as _;
use cutcard::service::Config as _;
use cutcard::service::DatabaseUrl as _;
use cutcard::service::KeyError as _;
use cutcard::service::Offline as _;
use cutcard::service::Order as _;
use cutcard::service::Orders as _;
use cutcard::service::Restored as _;
use cutcard::service::Role as _;
use cutcard::service::Rotated as _;
use cutcard::service::Server as _;
use cutcard::service::StartError as _;
use cutcard::service::StoreError as _;
use cutcard::service::Submitted as _;
use cutcard::service::SwitchedOff as _;
use cutcard::service::Tls as _;
use cutcard::service::Withheld as _;
use cutcard::service::Witness as _;
use cutcard::service::WitnessError as _;
use cutcard::service::WitnessServer as _;
use cutcard::service::WitnessedLog as _;
use cutcard::service::archive as _;
use cutcard::service::backup as _;
use cutcard::service::backup_since as _;
use cutcard::service::guard_keys as _;
use cutcard::service::migrate as _;
use cutcard::service::restore as _;
use cutcard::service::restore_from as _;
use cutcard::service::rotate_keys as _;
use cutcard::service::submit_checkpoint as _;
use cutcard_statistical_tests as _;
use cutcard_statistical_tests::Confidence as _;
use cutcard_statistical_tests::ConfidenceError as _;
use cutcard_statistical_tests::Finding as _;
use cutcard_statistical_tests::Judged as _;
use cutcard_statistical_tests::Report as _;
use cutcard_statistical_tests::Verdict as _;
use cutcard_statistical_tests::binomial_at_least as _;
use cutcard_statistical_tests::draws as _;
use cutcard_statistical_tests::draws::Battery as _;
use cutcard_statistical_tests::draws::DataError as _;
use cutcard_statistical_tests::draws::Model as _;
use cutcard_statistical_tests::draws::ModelError as _;
use cutcard_statistical_tests::draws::RecordBattery as _;
use cutcard_statistical_tests::draws::Results as _;
use cutcard_statistical_tests::draws::SeedDuplicates as _;
use cutcard_statistical_tests::nist as _;
use cutcard_statistical_tests::nist::Bits as _;
use cutcard_statistical_tests::nist::Row as _;
use cutcard_statistical_tests::nist::Suite as _;
use cutcard_statistical_tests::nist::Tally as _;
use cutcard_statistical_tests::uniformity_p as _;
}
