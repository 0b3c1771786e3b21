//! The cumulative distributions of the samples, after figure 5 of the OpenSSLNTRU paper.

use anyhow::Result;
use demo::chart::{COLOURS, FONT};
use plotters::prelude::*;

use crate::samples::{Series, sorted};

/// The picture, as SVG.
pub fn draw(setting: &str, series: &[Series]) -> Result<String> {
    let curves = Vec::from_iter(series.iter().map(|series| sorted(&series.rates)));
    // A few disturbed samples would otherwise squeeze all the curves into a corner.
    let slowest = curves.iter().map(|rates| rates[rates.len() / 20]);
    let fastest = curves.iter().map(|rates| rates[rates.len() - 1]);
    let left = 0.98 * slowest.fold(f64::INFINITY, f64::min);
    let right = 1.01 * fastest.fold(0.0, f64::max);

    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (880, 480)).into_drawing_area();
    page.fill(&WHITE)?;
    let (plot, key) = page.split_horizontally(690);
    let mut chart = ChartBuilder::on(&plot)
        .caption(setting, (FONT, 20))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(left..right, 0.0..1.0)?;
    chart
        .configure_mesh()
        .x_desc("full TLS 1.3 handshakes per second")
        .y_desc("share of samples at or below")
        .x_label_formatter(&|rate| format!("{rate:.0}"))
        .label_style((FONT, 15))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;

    let styles = COLOURS.iter().cycle().map(|colour| colour.stroke_width(2));
    for (row, ((series, rates), style)) in (0..).zip(series.iter().zip(&curves).zip(styles)) {
        let share = |count: usize| count as f64 / rates.len() as f64;
        let step = |(i, rate): (usize, &f64)| [i, i + 1].map(|n| (rate.max(left), share(n)));
        let steps = rates.iter().enumerate().flat_map(step);
        chart.draw_series(LineSeries::new(steps, style))?;

        let y = 64 + 24 * row;
        key.draw(&PathElement::new([(0, y + 6), (24, y + 6)], style))?;
        key.draw(&Text::new(&*series.name, (32, y), (FONT, 16)))?;
    }
    page.present()?;
    drop((chart, plot));
    drop((key, page));
    Ok(svg)
}
