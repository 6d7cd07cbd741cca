//! Makes other people's text safe to show: ids, names and whatever else comes from a file or a caller.

use std::fmt::Write;

/// `text` on one line, with every character that could steer a terminal or reorder the line spelled out.
pub fn printable(text: &str) -> String {
    let shown = |c: char| if steers(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(shown).collect()
}

/// A whole output with those characters spelled out, but for its line feeds. JSON keeps its value.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '\n' && steers(c) {
            write!(shown, "\\u{:04x}", u32::from(c)).expect("a string takes any text");
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Control characters, Unicode's separators of lines, and its marks and overrides of direction.
fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
