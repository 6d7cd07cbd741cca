//! Two rounds that differ only in what is hidden look the same.
//!
//! A random round is stopped at each of its moments. The draws that the rules still hide from one viewer
//! are changed, the same moves are made again, and every view, offer, refusal, sale and settlement on the
//! way must be as before. What is hidden is stated here from the rules, and never read from a view.

use super::sitting::{Case, Move, Setup, Sight, Sitting, Whim};
use crate::{
    api,
    cards::Card,
    fair::Purpose,
    games::{BetNo, Dealer, Ruleset, Seat, blackjack},
};

/// A round's draws by purpose, in the order that a script gives them.
type Draws = Vec<(Purpose<BetNo>, Vec<String>)>;

/// One viewer at one moment of a round.
struct Moment<'a> {
    setup: &'a Setup,
    sitting: &'a Sitting,
    draws: &'a Draws,
    viewer: Option<Seat>,
}

/// Whether a moment's viewer may not know the draw at this place in the stream of this purpose.
type Hides = fn(&Moment, Purpose<BetNo>, usize) -> bool;

/// For each ruleset: what it hides, and the actions to ask about.
const SECRETS: &[(&str, Hides, &str)] = &[
    (
        "blackjack",
        |now, _, at| !now.is_over() && at == now.hole_card(),
        "hit stand double split insure decline",
    ),
    ("big-draw", big_draw_hides, "buy stop deal no-deal swap:1 swap:8 swap:15"),
    ("casino-stud", |now, _, at| !now.is_over() && at > 5, "call fold"),
    ("casino-holdem", |now, _, at| !now.is_over() && [2, 3, 7, 8].contains(&at), "call fold"),
    ("three-card-brag", |now, _, at| !now.is_over() && at >= 3, "play fold"),
];

fn big_draw_hides(now: &Moment, purpose: Purpose<BetNo>, at: usize) -> bool {
    let shown = if now.is_over() { 35 } else { 15 + 5 * now.sitting.play.turn().number() as usize };
    match purpose {
        Purpose::Draw => at >= shown,
        Purpose::Sale(bet) => {
            let spot = &now.setup.bets[bet.0].spot;
            spot.starts_with("boost") && !spot.ends_with(&format!(":{}", at + 1))
        }
        Purpose::DrawFor(bet) if Some(now.setup.bets[bet.0].seat) != now.viewer => true,
        Purpose::DrawFor(bet) => {
            let own = now.sitting.moves.iter().filter(|(seat, _)| Some(*seat) == now.viewer);
            let chosen: Vec<&str> = own.map(|(_, action)| action.as_deref().unwrap_or("no-deal")).collect();
            let played = shown.min(20 + 5 * chosen.iter().filter(|&&action| action == "buy").count());
            let is_hit = |number: &String| now.drawn(Purpose::Draw)[..played].contains(number);
            let numbers = now.drawn(Purpose::Sale(bet));
            match numbers.get(at) {
                Some(number) => !is_hit(number) && !chosen.contains(&format!("swap:{}", at + 1).as_str()),
                None => !chosen.contains(&"no-deal") && !numbers.iter().all(is_hit),
            }
        }
    }
}

impl Moment<'_> {
    fn is_over(&self) -> bool {
        self.sitting.play.turn().is_over()
    }

    fn drawn(&self, purpose: Purpose<BetNo>) -> &[String] {
        &self.draws.iter().find(|(known, _)| *known == purpose).unwrap().1
    }

    fn hole_card(&self) -> usize {
        2 * self.setup.seats().len() + 1
    }

    /// Play that goes on after blackjack's insurance turn tells everyone that the ace has no ten under it.
    fn peek_rules_out(&self, twin: &Draws) -> bool {
        let value = |at: usize| blackjack::value(twin[0].1[at].parse().unwrap());
        self.sitting.play.turn().number() > 1
            && (value(self.setup.seats().len()), value(self.hole_card())) == (1, 10)
    }

    /// The draws with each hidden card replaced, and the other hidden values of each stream shuffled.
    fn twin(&self, hides: Hides, whim: &mut Whim) -> Draws {
        let mut twin = self.draws.clone();
        for (purpose, values) in &mut twin {
            let hidden: Vec<usize> = (0..values.len()).filter(|&at| hides(self, *purpose, at)).collect();
            for (place, &at) in hidden.iter().enumerate() {
                if values[at].parse::<Card>().is_ok() {
                    let unused: Vec<String> = Card::all()
                        .map(|card| card.to_string())
                        .filter(|card| !values.contains(card))
                        .collect();
                    values[at] = whim.among(&unused).clone();
                } else {
                    values.swap(at, hidden[whim.below(place + 1)]);
                }
            }
        }
        twin
    }
}

fn draws_of(setup: &Setup, sitting: &Sitting) -> Draws {
    let bets = || (0..setup.bets.len()).map(BetNo);
    let purposes =
        [Purpose::Draw].into_iter().chain(bets().map(Purpose::Sale)).chain(bets().map(Purpose::DrawFor));
    purposes.map(|purpose| (purpose, sitting.play.dealer().drawn(purpose).to_vec())).collect()
}

/// All that a viewer has learnt: its sales, and at each step who is waited for and its sight.
#[derive(Debug, PartialEq)]
struct Knowledge {
    sales: Vec<Option<api::Outcome>>,
    steps: Vec<(Vec<Seat>, Sight)>,
}

fn knowledge(
    setup: &Setup,
    draws: &Draws,
    moves: &[Move],
    viewer: Option<Seat>,
    probes: &[String],
) -> Knowledge {
    let sale = |(purpose, values): &(Purpose<BetNo>, Vec<String>)| match *purpose {
        Purpose::Sale(bet) if Some(setup.bets[bet.0].seat) == viewer => {
            Some(setup.game.sale(&setup.bets[bet.0], bet, &mut Dealer::scripted(&values.join(" "))).unwrap())
        }
        _ => None,
    };
    let script: Vec<&str> = draws.iter().flat_map(|(_, values)| values).map(String::as_str).collect();
    let mut sitting = setup.start_with(Dealer::scripted(&script.join(" ")));
    let step = |sitting: &Sitting| (sitting.play.turn().waiting().collect(), sitting.sight(viewer, probes));
    let mut steps = vec![step(&sitting)];
    for next in moves {
        sitting.make(next);
        steps.push(step(&sitting));
    }
    sitting.play.dealer().check().unwrap();
    Knowledge { sales: draws.iter().filter_map(sale).collect(), steps }
}

#[test]
fn rounds_that_differ_only_in_what_is_hidden_look_the_same() {
    for &(id, hides, probes) in SECRETS {
        let ruleset = Ruleset::named(id).unwrap();
        let probes: Vec<String> = probes.split(' ').map(String::from).collect();
        let mut compared = 0;
        for round in 0..60 {
            let case = Case(format!("{id} round {round}"));
            let (setup, whim) = (Setup::ordinary(ruleset.game(), &case.0), &mut Whim::new(&case.0));
            let mut sitting = setup.start();
            loop {
                let (draws, viewer) = (draws_of(&setup, &sitting), *whim.among(&setup.viewers()));
                let now = Moment { setup: &setup, sitting: &sitting, draws: &draws, viewer };
                let twin = now.twin(hides, whim);
                if twin != draws && !(id == "blackjack" && now.peek_rules_out(&twin)) {
                    let known = |draws| knowledge(&setup, draws, &sitting.moves, viewer, &probes);
                    assert_eq!(known(&twin), known(&draws), "{viewer:?} tells {twin:?} from {draws:?}");
                    compared += 1;
                }
                let Some(next) = sitting.choose(whim) else { break };
                sitting.make(&next);
            }
        }
        assert!(compared >= 20, "{id}: only {compared} rounds had a twin");
    }
}
