//! Fills templates. Every value is escaped unless it is already [`Html`], so a user's name stays text.

use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, value::Serde};
use serde::Serialize;

use crate::{status::Judgement, words};

/// Markup that a template or the plotting library made.
#[derive(Clone, Debug)]
pub(crate) struct Html(String);

impl Html {
    /// Markup of this program's own, with no unescaped text of a user's in it.
    pub(super) fn trusted(markup: String) -> Self {
        Self(markup)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Html> for Value {
    fn from(html: Html) -> Self {
        Self::from_safe_string(html.0)
    }
}

/// Any serialisable value, for a template's context.
pub(crate) fn data(value: &impl Serialize) -> Value {
    Value::from(Serde(value))
}

/// Fills `template`. Its filters write figures as the terminal does, and a missing figure as a dash:
/// `percent`, `points`, `one_in`, `plain(places)`, `fixed(places)`, `about`, `thousands`, `money`, `p_value`; and
/// `verdict` makes a badge of `pass`, `fail`, `insufficient` or `not_judged`.
pub(crate) fn render(template: &str, context: Value) -> anyhow::Result<Html> {
    fn or_dash(figure: Option<f64>, write: impl Fn(f64) -> String) -> String {
        figure.filter(|figure| figure.is_finite()).map_or_else(|| "–".into(), write)
    }

    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("percent", |share| or_dash(share, words::percent));
    templates.add_filter("points", |share| or_dash(share, words::points));
    templates.add_filter("one_in", |chance| or_dash(chance, words::one_in));
    templates.add_filter("plain", |number, places: usize| or_dash(number, |it| words::plain(it, places)));
    templates.add_filter("fixed", |number, places: usize| or_dash(number, |it| format!("{it:.places$}")));
    templates.add_filter("about", |count| or_dash(count, words::about));
    templates.add_filter("p_value", |p| or_dash(p, words::p_value));
    templates.add_filter("thousands", words::thousands);
    templates.add_filter("money", words::money);
    templates.add_filter("verdict", |verdict: &str| {
        let (class, finding) = match verdict {
            "pass" => ("pass", Judgement::Pass),
            "insufficient" => ("unsure", Judgement::Insufficient),
            "not_judged" => ("unsure", Judgement::NotJudged),
            _ => ("fail", Judgement::Fail),
        };
        let words = finding.words();
        Value::from_safe_string(format!(r#"<span class="verdict {class}">{words}</span>"#))
    });
    Ok(Html(templates.render_str(template, context)?))
}
