//! The package for a test lab: its sections, behind a contents page and a map from regulators' clauses to them.

use std::path::PathBuf;

use cutcard::{approved::Approved, games::Ruleset};
use minijinja::context;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde::Serialize;

use super::{Cover, Folder, Html, Section, data, render};
use crate::{program, status::Status};

/// The manual's page for each game, by the start of the `game` that a ruleset names.
const RULES: [(&[&str], &str); 14] = [
    (&["roulette"], include_str!("../../games/roulette.md")),
    (&["sic-bo"], include_str!("../../games/sic-bo.md")),
    (&["baccarat"], include_str!("../../games/baccarat.md")),
    (&["dragon-tiger"], include_str!("../../games/dragon-tiger.md")),
    (&["casino-", "three-card-brag"], include_str!("../../games/poker.md")),
    (&["wonderland"], include_str!("../../games/wonderland.md")),
    (&["draw"], include_str!("../../games/plain-draws.md")),
    (&["blackjack"], include_str!("../../games/blackjack.md")),
    (&["big-draw"], include_str!("../../games/big-draw.md")),
    (&["bura", "backgammon", "dominoes"], include_str!("../../games/matches.md")),
    (&["bura"], include_str!("../../games/bura.md")),
    (&["backgammon"], include_str!("../../games/backgammon.md")),
    (&["dominoes"], include_str!("../../games/dominoes.md")),
    (&[""], include_str!("../../games/rulebook.md")),
];

/// A line of the contents.
#[derive(Serialize)]
struct Chapter<'a> {
    id: &'a str,
    title: &'a str,
}

/// Writes the package, and returns the HTML file's path.
pub(crate) fn write(
    folder: &Folder,
    rulesets: &[Ruleset],
    mut sections: Vec<Section>,
    approved: Option<&Approved>,
) -> anyhow::Result<PathBuf> {
    if let Some(approved) = approved {
        folder.put("approved.json", format!("{}\n", serde_json::to_string_pretty(approved)?).as_bytes())?;
        sections.insert(0, rules(rulesets));
    }
    let chapters = Vec::from_iter(sections.iter().flat_map(|section| chapters(section.pages.as_str())));
    let pages = render(include_str!("templates/contents.html"), context! { chapters => data(&chapters) })?;
    let json = chapters.iter().map(|chapter| chapter.id).collect();
    sections.insert(0, words_only("contents", pages, json));
    let (title, ids) = ("Certification report", Vec::from_iter(rulesets.iter().map(Ruleset::id)));
    let covered = if ids.len() > 3 { format!("{} rulesets", ids.len()) } else { ids.join(", ") };
    let cover = Cover {
        name: "report",
        title,
        preface: "This report is evidence for a certification, and not one: only a test lab can certify.",
        particulars: Vec::from_iter(approved.map(|approved| {
            let service =
                approved.service().map_or("not given: see --service".into(), |hash| hash.to_string());
            ("The service's SHA-256", service)
        })),
        margins: [format!("{title}, cutcard-cert {}", program::VERSION), covered],
        other_files: if approved.is_some() { &["approved.json"] } else { &[] },
    };
    super::write(folder, &cover, &sections)
}

fn words_only(key: &'static str, pages: Html, json: serde_json::Value) -> Section {
    Section {
        key,
        status: Status::Pass,
        summary: Html::trusted(String::new()),
        pages,
        json,
        spreadsheets: Vec::new(),
    }
}

/// The id and the heading of each sheet in `pages`. The headings are markup, with any user's text escaped.
fn chapters(pages: &str) -> impl Iterator<Item = Chapter<'_>> {
    pages.split(r#"<section class="sheet" id=""#).skip(1).filter_map(|sheet| {
        let heading = sheet.split_once("<h2>")?.1.split_once("</h2>")?.0;
        Some(Chapter { id: sheet.split_once('"')?.0, title: heading.rsplit("</span>").next()?.trim() })
    })
}

fn rules(rulesets: &[Ruleset]) -> Section {
    let is_played = |games: &[&str]| {
        rulesets.iter().any(|ruleset| games.iter().any(|game| ruleset.game_name().starts_with(game)))
    };
    let (mut pages, mut titles) = (String::new(), Vec::new());
    for (number, (_, page)) in (1..).zip(RULES.iter().filter(|(games, _)| is_played(games))) {
        let (title, body) = page.trim_start_matches("# ").split_once('\n').unwrap_or_default();
        pages += &format!(
            r#"<section class="sheet" id="rules-{number}"><h2>Rules: {title}</h2><p class="note">The figures here are
            those of the built-in rulesets. A ruleset's own stand on its PAR sheet.</p><div class="prose">"#
        );
        // The links lead into the manual, which is not part of the package.
        let events = Parser::new_ext(body, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => None,
            Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
                Some(Event::Start(Tag::Heading { level: HeadingLevel::H3, id, classes, attrs }))
            }
            Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H3))),
            other => Some(other),
        });
        pulldown_cmark::html::push_html(&mut pages, events);
        pages += "</div></section>\n";
        titles.push(title);
    }
    words_only("rules", Html::trusted(pages), titles.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_its_rules_beside_the_page_on_the_rulebook() {
        for ruleset in Ruleset::built_in() {
            assert!(
                chapters(rules(std::slice::from_ref(ruleset)).pages.as_str()).count() > 1,
                "{}",
                ruleset.id()
            );
        }
    }
}
