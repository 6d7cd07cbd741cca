//! The physical draws of a studio round: those that a dealer has given, and the first that the rules still lack.

use super::chance::{Faces, Physical};

/// What a dealer has reported, and how far the rules have read it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reports {
    pub(super) given: Vec<String>,
    /// Those that the rules have taken.
    pub(crate) dealt: Vec<Dealt>,
    /// Why they could take no more. All that they have done since means nothing.
    pub(crate) stop: Option<Stop>,
    /// What the rules are drawing just now, if it is physical.
    asked: Option<Dealt>,
}

/// A physical draw.
#[derive(Clone, Debug)]
pub(crate) struct Dealt {
    pub(crate) what: String,
    pub(crate) face_down: bool,
    /// In its canonical spelling.
    pub(crate) value: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// This draw has not been given, so it has no value. It would be one of the faces.
    Awaits(Dealt, Vec<String>),
    /// The next of those given cannot be.
    Impossible(String),
}

impl Reports {
    pub(super) fn ask(&mut self, physical: Option<Physical<'_>>) {
        self.asked = physical.map(|Physical { what, face_down }| Dealt {
            what: what.to_string(),
            face_down,
            value: String::new(),
        });
    }

    /// The result of the draw that is being made, if it is physical. It takes no word of any stream. After a stop it
    /// is a stand-in, which lets the step run to its end.
    pub(super) fn next(
        &mut self,
        kinds: usize,
        faces: Faces<'_>,
        possible: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (asked, place) = (self.asked.clone()?, self.dealt.len());
        if self.stop.is_none() {
            match self.given.get(place).map(|text| faces.find(text, kinds, &possible)) {
                Some(Ok(index)) => {
                    self.dealt.push(Dealt { value: faces.spell(index), ..asked });
                    return Some(index);
                }
                Some(Err(problem)) => {
                    self.stop = Some(Stop::Impossible(format!("draw {place}, {}, {problem}", asked.what)))
                }
                None => self.stop = Some(Stop::Awaits(asked, faces.all(kinds))),
            }
        }
        Some((0..kinds).find(|&index| possible(index)).unwrap_or(0))
    }
}
