//! Convergence charts: a return as bets add up, inside the 95% band around theory. They are inline SVG.

use plotters::prelude::*;

use super::Html;

const SIZE: (u32, u32) = (300, 170);
pub(super) const BAND: RGBColor = RGBColor(0xdd, 0xe6, 0xf0);
pub(super) const AXES: RGBColor = RGBColor(0x66, 0x6e, 0x78);
/// For the first trace and the second. They differ in grey too.
pub(super) const INKS: [RGBColor; 2] = [RGBColor(0x12, 0x3c, 0x69), RGBColor(0xe0, 0x8a, 0x1e)];

/// Theory and its 95% band after so many bets or rounds.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) count: u64,
    pub(super) theory: f64,
    pub(super) margin: f64,
}

/// Draws `traces` of `(count, return)` over `band`. There is no chart of a single point, or of a return that
/// cannot vary.
pub(super) fn convergence(band: &[Band], traces: &[Vec<(u64, f64)>]) -> anyhow::Result<Option<Html>> {
    let [first, .., last] = band else { return Ok(None) };
    if first.count >= last.count || last.margin <= 0.0 {
        return Ok(None);
    }
    let (first, last) = (first.count as f64, last.count as f64);
    let edge = |side: f64| {
        band.iter().map(move |at| (at.count as f64, 100.0 * (at.theory + side * at.margin).max(0.0)))
    };
    let traced = traces.iter().flatten().map(|&(_, rtp)| 100.0 * rtp);
    let returns = edge(-1.0).chain(edge(1.0)).map(|(_, rtp)| rtp).chain(traced);
    let (low, high) = returns.fold((f64::MAX, f64::MIN), |(low, high), rtp| (low.min(rtp), high.max(rtp)));
    let room = (high - low) / 40.0;

    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        let mut chart = (ChartBuilder::on(&area).margin(6).margin_right(14))
            .x_label_area_size(24)
            .y_label_area_size(54)
            .build_cartesian_2d((first..last).log_scale(), low - room..high + room)?;
        chart.draw_series([Polygon::new(
            edge(1.0).chain(edge(-1.0).rev()).collect::<Vec<_>>(),
            BAND.filled(),
        )])?;
        (chart.configure_mesh().disable_mesh().axis_style(AXES))
            .label_style(("sans-serif", 17).into_font().color(&AXES))
            .x_labels(5)
            .y_labels(5)
            .x_label_formatter(&|&bets| short(bets))
            .y_label_formatter(&|&rtp| format!("{}%", crate::words::plain(rtp, 2)))
            .draw()?;
        chart.draw_series(LineSeries::new(edge(0.0), AXES))?;
        for (trace, ink) in traces.iter().zip(INKS) {
            let trace = trace.iter().map(|&(bets, rtp)| (bets as f64, rtp * 100.0));
            chart.draw_series(LineSeries::new(trace, ink.stroke_width(2)))?;
        }
        area.present()?;
    }
    Ok(Some(Html::trusted(svg)))
}

/// `10k`, `1M`, `2B`.
pub(super) fn short(count: f64) -> String {
    let (unit, suffix) = [(1e9, "B"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(unit, _)| count >= unit)
        .unwrap_or((1.0, ""));
    crate::words::plain(count / unit, 1) + suffix
}
