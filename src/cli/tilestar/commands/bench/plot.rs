//! The speed-up plot, as SVG.

use super::scaling::ScalingRow;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 380.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 52.0;
/// Each series has a colour and a dash pattern, so that either tells it apart.
const STYLES: [(&str, &str); 2] = [("#1f5fbf", "none"), ("#c2500a", "9 4")];
const IDEAL: (&str, &str) = ("#777", "2 4");

fn line(points: &[(f64, f64)], (colour, dashes): (&str, &str)) -> String {
    let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    format!(
        r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#,
        points.join(" ")
    )
}

fn label(x: f64, y: f64, anchor: &str, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

pub fn speedups(series: &[(&'static str, &[ScalingRow])]) -> String {
    let rows = || series.iter().flat_map(|(_, rows)| rows.iter());
    let most_threads = rows().map(|row| row.threads).max().unwrap_or(1);
    let highest = rows().map(|row| row.speedup).fold(most_threads as f64, f64::max);
    let place = |threads: f64, speedup: f64| {
        (
            LEFT + (RIGHT - LEFT) * threads / most_threads as f64,
            BOTTOM - (BOTTOM - TOP) * speedup / highest,
        )
    };

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="sans-serif" font-size="14">"#
        ),
        r#"<title>Speed-up by threads</title><rect width="100%" height="100%" fill="white"/>"#
            .to_owned(),
    ];
    for tick in (0..=most_threads).step_by(most_threads.div_ceil(8)) {
        let (x, y) = place(tick as f64, tick as f64);
        parts.push(format!(
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}M{x:.1} {TOP}V{BOTTOM}" stroke="#ddd"/>"##
        ));
        parts.extend([
            label(x, BOTTOM + 20.0, "middle", tick),
            label(LEFT - 8.0, y + 5.0, "end", tick),
        ]);
    }
    parts.push(label((LEFT + RIGHT) / 2.0, HEIGHT - 10.0, "middle", "Threads"));
    parts.push(format!(
        r#"<g transform="rotate(-90)">{}</g>"#,
        label(-(TOP + BOTTOM) / 2.0, 20.0, "middle", "Speed-up")
    ));

    let ideal = vec![place(0.0, 0.0), place(most_threads as f64, most_threads as f64)];
    let measured = series.iter().zip(STYLES).map(|((name, rows), style)| {
        (*name, rows.iter().map(|row| place(row.threads as f64, row.speedup)).collect(), style)
    });
    for ((name, points, style), slot) in
        [("Ideal", ideal, IDEAL)].into_iter().chain(measured).zip(1..)
    {
        let y = TOP + 22.0 * f64::from(slot);
        parts.extend([
            line(&points, style),
            line(&[(LEFT + 14.0, y), (LEFT + 50.0, y)], style),
            label(LEFT + 58.0, y + 5.0, "start", name),
        ]);
        let dots = points.iter().filter(|_| style != IDEAL);
        parts.extend(dots.map(|(x, y)| {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{}"/>"#, style.0)
        }));
    }
    parts.join("\n") + "\n</svg>\n"
}
