//! 3 Card Brag is small enough to set every hand of the player against every hand of the dealer.

use cutcard::{
    cards::{BragClass, BragRank, CardSet, HandRank},
    games::poker::{Brag, BragSide, Deal, Showdown, Variant},
};

use super::{
    Gains, Shapes, Solution, Solver,
    solution::{Census, Summary},
};

impl Solver for Brag {
    const METHOD: &'static str = "Each of the player's hands, up to a renaming of the suits, meets each of the \
        dealer's 18,424. The served pay function prices every ending, and the hand is played if that is worth more \
        than a fold. Each side bet is paid on every set of the cards that decide it.";
    const FILED_BY: usize = 3;

    fn solve(&self, shapes: &Shapes, gains: &Gains) -> Solution {
        let mut dealers = Vec::new();
        CardSet::EMPTY.each_apart(3, |cards| dealers.push((cards, BragRank::of(cards))));

        let (mut census, mut summary) = (Census::new::<BragClass>(), Summary::<BragRank>::new());
        let raises = shapes.all().iter().map(|player| {
            let (rank, mut endings) = (BragRank::of(player.cards), [0; 4]);
            for &(_, dealer) in dealers.iter().filter(|(cards, _)| !cards.meets(player.cards)) {
                endings[Showdown::of(rank, dealer, self.qualifying()) as usize] += player.copies;
            }
            let raises = gains.over(rank.class(), endings) > 0;
            census.add(rank.class(), endings, raises.into(), (!raises).into());
            summary.note(player.cards, player.copies, raises);
            u64::from(raises)
        });
        Solution { raises: raises.collect(), census, summary: summary.rows(), clash: None }
    }

    fn situation(shapes: &Shapes, face_up: &Deal) -> (usize, usize) {
        (shapes.find(face_up.player.iter().copied().collect()).0, 0)
    }

    fn cards_of(side: BragSide) -> usize {
        match side {
            BragSide::PairPlus => 3,
            BragSide::PokerPlus => 6,
        }
    }
}
