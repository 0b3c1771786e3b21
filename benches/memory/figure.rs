//! Cost and memory against batch size, after figure 2 of the OpenSSLNTRU paper.

use std::error::Error;
use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use sntrup_kem::{Backend, ParameterSet};

use crate::batch;
use crate::chart::{COLOURS, FONT};

const SIZES: [usize; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// One parameter set's measurements.
pub struct Curve {
    set: &'static str,
    points: Vec<Point>,
}

struct Point {
    keys: f64,
    microseconds_per_key: f64,
    bytes: f64,
}

pub fn curve<P: ParameterSet>() -> io::Result<Curve> {
    let point = |(n, microseconds_per_key)| {
        let bytes = batch::footprint::<P>(n)? as f64;
        Ok(Point {
            keys: n as f64,
            microseconds_per_key,
            bytes,
        })
    };
    let times = batch::time_per_key::<P>(51, &SIZES);
    let points = SIZES
        .into_iter()
        .zip(times)
        .map(point)
        .collect::<io::Result<_>>()?;
    Ok(Curve {
        set: P::NAME,
        points,
    })
}

pub fn draw(path: &str, curves: &[Curve]) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::new(path, (720, 840)).into_drawing_area();
    page.fill(&WHITE)?;
    let title = format!("Batch key generation ({})", Backend::detect());
    let areas = page.titled(&title, (FONT, 22))?.split_evenly((3, 1));

    panel(&areas[0], "whole batch (ms)", curves, |point| {
        point.keys * point.microseconds_per_key / 1e3
    })?
    .configure_series_labels()
    .position(SeriesLabelPosition::UpperLeft)
    .label_font((FONT, 15))
    .background_style(WHITE)
    .draw()?;
    panel(&areas[1], "per key (µs)", curves, |point| {
        point.microseconds_per_key
    })?;
    panel(&areas[2], "heap and stack (KiB)", curves, |point| {
        point.bytes / 1024.0
    })?;
    Ok(page.present()?)
}

type Chart<'a, 'b> = ChartContext<
    'a,
    SVGBackend<'b>,
    Cartesian2d<LogCoord<f64>, plotters::coord::types::RangedCoordf64>,
>;

fn panel<'a, 'b: 'a>(
    area: &'a DrawingArea<SVGBackend<'b>, Shift>,
    label: &str,
    curves: &[Curve],
    value: fn(&Point) -> f64,
) -> Result<Chart<'a, 'b>, Box<dyn Error>> {
    let highest = curves
        .iter()
        .flat_map(|curve| &curve.points)
        .map(value)
        .fold(0.0, f64::max);
    let sizes = 1.0..SIZES[SIZES.len() - 1] as f64;
    let mut chart = ChartBuilder::on(area)
        .margin(8)
        .margin_right(24)
        .x_label_area_size(40)
        .y_label_area_size(64)
        .build_cartesian_2d(
            LogCoord::from(sizes.log_scale().base(2.0)),
            0.0..1.05 * highest,
        )?;
    chart
        .configure_mesh()
        .x_desc("keys in the batch")
        .y_desc(label)
        .y_labels(6)
        .x_label_formatter(&|keys| format!("{keys:.0}"))
        .y_label_formatter(&|value| value.to_string())
        .label_style((FONT, 15))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;

    for (curve, colour) in curves.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        let points = curve.points.iter().map(|point| (point.keys, value(point)));
        chart
            .draw_series(LineSeries::new(points, style))?
            .label(curve.set)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    Ok(chart)
}
