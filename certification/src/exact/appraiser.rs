//! What a bet is worth to someone who knows every card that is left in the shoe.

use cutcard::cards::Card;
use foldhash::HashMap;

/// How many of each card are left, in card order.
pub(crate) type Left = [u8; 52];

/// What a counter expects of one round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospect {
    /// The chance that they bet.
    pub(crate) bets: f64,
    /// The mean gain, in stakes.
    pub(crate) gain: f64,
}

impl Prospect {
    /// A counter bets just when the return is over 100%.
    pub(crate) fn at(rtp: f64) -> Self {
        if rtp > 1.0 + 1e-12 { Self { bets: 1.0, gain: rtp - 1.0 } } else { Self::default() }
    }
}

type Valuation<'a, T> = Box<dyn Fn(&Left) -> T + Sync + 'a>;

/// Values one spot from any shoe.
pub(crate) struct Appraiser<'a> {
    /// The return, from cards that are all unseen.
    pub(crate) rtp: Valuation<'a, f64>,
    /// About how many multiplications that takes.
    pub(crate) cost: usize,
    /// The true return, where `rtp` only estimates it because this is slow.
    pub(crate) slow_rtp: Option<Valuation<'a, f64>>,
    /// For a bet that is made after some cards are seen, in place of the prospect at `rtp`.
    pub(crate) later: Option<Valuation<'a, Prospect>>,
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(cost: usize, rtp: impl Fn(&Left) -> f64 + Sync + 'a) -> Self {
        Self { rtp: Box::new(rtp), cost, slow_rtp: None, later: None }
    }

    pub(crate) fn prospect(&self, left: &Left) -> Prospect {
        self.later.as_ref().map_or_else(|| Prospect::at((self.rtp)(left)), |later| later(left))
    }
}

/// Sorts cards into up to 52 classes, within which a bet cannot tell them apart.
pub(super) type Class = fn(Card) -> usize;

pub(super) const BY_CARD: Class = Card::index;
pub(super) const BY_RANK: Class = |card| card.rank().ace_low().into();
pub(super) const BY_VALUE: Class = |card| card.rank().ace_low().min(10).into();

/// Counts how many cards of each class are left, and how many in all.
pub(super) fn counter(class: Class) -> impl Fn(&Left) -> ([f64; 52], f64) + Copy {
    let classes: [usize; 52] = std::array::from_fn(|card| class(Card::at(card)));
    move |left| {
        let (mut counts, mut all) = ([0.0; 52], 0.0);
        for card in 0..52 {
            counts[classes[card]] += f64::from(left[card]);
            all += f64::from(left[card]);
        }
        (counts, all)
    }
}

/// A bet's return as a polynomial in the cards left. Every order of one set of cards is as likely as another, so it has
/// a term for each set. Each set is a smaller one and a card more, and so costs one multiplication.
pub(super) struct Polynomial {
    class: Class,
    /// The empty set comes first, and each other after the one that it grows from.
    terms: Vec<Term>,
    places: HashMap<(u32, u8), u32>,
}

#[derive(Clone, Copy, Default)]
struct Term {
    from: u32,
    class: u8,
    /// How many cards the smaller set has, and how many of them are of this class.
    size: u8,
    alike: u8,
    /// The returns of all its orders, added up.
    returns: f64,
}

impl Polynomial {
    pub(super) fn new(class: Class) -> Self {
        Self { class, terms: vec![Term::default()], places: HashMap::default() }
    }

    /// Adds a deal of cards of these `classes`, in one order, that `returns` so many stakes.
    pub(super) fn add(&mut self, classes: impl IntoIterator<Item = usize>, returns: f64) {
        if returns == 0.0 {
            return;
        }
        let mut classes = Vec::from_iter(classes.into_iter().map(|class| class as u8));
        classes.sort_unstable();
        let mut from = 0;
        for (size, &class) in classes.iter().enumerate() {
            from = *self.places.entry((from, class)).or_insert_with(|| {
                let alike = classes[..size].iter().filter(|&&other| other == class).count() as u8;
                self.terms.push(Term { from, class, size: size as u8, alike, returns: 0.0 });
                self.terms.len() as u32 - 1
            });
        }
        self.terms[from as usize].returns += returns;
    }

    pub(super) fn appraiser(self) -> Appraiser<'static> {
        let (count, terms) = (counter(self.class), self.terms);
        Appraiser::new(terms.len(), move |left| {
            let (counts, all) = count(left);
            // A set that is larger than the shoe has run out of some card before, so its divisor does not matter.
            let per_card: [f64; 24] = std::array::from_fn(|size| 1.0 / (all - size as f64).max(1.0));
            let (mut chances, mut rtp) = (vec![1.0; terms.len()], 0.0);
            for (at, term) in terms.iter().enumerate().skip(1) {
                let ways = counts[usize::from(term.class)] - f64::from(term.alike);
                chances[at] = chances[term.from as usize] * ways * per_card[usize::from(term.size)];
                rtp += chances[at] * term.returns;
            }
            rtp
        })
    }
}
