//! Graphs as boxes and arrows.
//!
//! In the SVG the blocks stand in one column, in source order, so that it reads like the function.
//! An edge to the next block goes straight down. One that skips ahead runs on the right, and one that
//! leads back on the left.

use std::fmt::Write as _;
use std::io::Write;

use anyhow::{Result, ensure};
use sema_ide::{Graph, GraphBlock, GraphEdge};

use super::{remarks, step_text, title};
use crate::markup::{LINE_HEIGHT, abridged, escaped, width_of};
use crate::streams;

/// A larger picture helps nobody.
const MOST_BLOCKS: usize = 2_000;
const LONGEST_LINE: usize = 60;
const LONGEST_LABEL: usize = 16;

const PADDING: f64 = 6.0;
const ROW_GAP: f64 = 30.0;
const LANE_GAP: f64 = 14.0;
const MARGIN: f64 = 12.0;

const STYLE: &str = "text{font:12px monospace;fill:#1f2933;white-space:pre}\
    .title{font-weight:bold}.known{fill:#1d6b47}.label{fill:#52606d}\
    rect{fill:#eef3fb;stroke:#7b93b8}.dead{fill:#f5f5f5;stroke-dasharray:4}\
    .edge{fill:none;stroke:#7b8794;marker-end:url(#head)}";

/// The lines of a box, each with its class.
fn lines(number: usize, block: &GraphBlock) -> Vec<(&'static str, String)> {
    let remarks = remarks(block).map(|it| ("known", it));
    let steps = block.steps.iter().map(|it| ("step", step_text(it)));
    let all = [("title", format!("block {number}"))].into_iter().chain(remarks).chain(steps);
    all.map(|(class, line)| (class, abridged(&line, LONGEST_LINE).into_owned())).collect()
}

pub(super) fn print_dot(graphs: &[Graph]) -> Result<()> {
    let (mut out, text) = (streams::stdout(), |line: &str| {
        escaped(&abridged(line, LONGEST_LINE), "\\\\").into_owned()
    });
    writeln!(
        out,
        "digraph flow {{\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];"
    )?;
    for (function, graph) in graphs.iter().enumerate() {
        writeln!(out, "  subgraph cluster_{function} {{\n    label=<{}>;", text(title(graph)))?;
        for (number, block) in graph.blocks.iter().enumerate() {
            write!(out, "    f{function}b{number} [label=<")?;
            for (class, line) in lines(number, block) {
                let (before, after) = match class {
                    "title" => ("<b>", "</b>"),
                    "known" => ("<i>", "</i>"),
                    _ => ("", ""),
                };
                write!(out, r#"{before}{}{after}<br align="left"/>"#, escaped(&line, "\\\\"))?;
            }
            writeln!(out, ">{}];", if block.is_reachable { "" } else { ", style=dashed" })?;
            for edge in &block.edges {
                let label = edge
                    .label
                    .as_deref()
                    .map(|it| format!(" [label=<{}>]", text(it)))
                    .unwrap_or_default();
                writeln!(out, "    f{function}b{number} -> f{function}b{}{label};", edge.to)?;
            }
        }
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")?;
    Ok(out.flush()?)
}

pub(super) fn print_svg(graphs: &[Graph]) -> Result<()> {
    let count: usize = graphs.iter().map(|graph| graph.blocks.len()).sum();
    ensure!(
        count <= MOST_BLOCKS,
        "a picture holds {MOST_BLOCKS} blocks, and this has {count}; choose a `--function`, or use `--format dot`"
    );
    let (mut drawing, mut width, mut height) = (String::new(), MARGIN, 2.0 * MARGIN);
    for graph in graphs {
        let column = Column::new(graph, width);
        column.draw(&mut drawing)?;
        (width, height) = (column.end + 2.0 * MARGIN, height.max(column.bottom + MARGIN));
    }
    let mut out = streams::stdout();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" style="background:#fff"><style>{STYLE}</style>"#
    )?;
    writeln!(
        out,
        r##"<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z" fill="#7b8794"/></marker>"##
    )?;
    writeln!(out, "{drawing}</svg>")?;
    Ok(out.flush()?)
}

/// One function.
struct Column<'a> {
    graph: &'a Graph,
    rows: Vec<Row<'a>>,
    /// The sides of the boxes, where the lanes on each side begin, and the right end of all.
    left: f64,
    right: f64,
    lanes: [f64; 2],
    end: f64,
    bottom: f64,
}

struct Row<'a> {
    lines: Vec<(&'static str, String)>,
    top: f64,
    height: f64,
    down: Option<&'a GraphEdge>,
    /// Each with its lane. Those that lead back come last.
    aside: Vec<(&'a GraphEdge, usize)>,
}

fn label_of(edge: &GraphEdge) -> String {
    abridged(edge.label.as_deref().unwrap_or_default(), LONGEST_LABEL).into_owned()
}

impl<'a> Column<'a> {
    fn new(graph: &'a Graph, start: f64) -> Self {
        let (mut rows, mut top) = (Vec::new(), MARGIN + 2.0 * LINE_HEIGHT);
        for (number, block) in graph.blocks.iter().enumerate() {
            let down = block.edges.iter().find(|edge| edge.to == number + 1);
            let aside = Vec::from_iter(
                block
                    .edges
                    .iter()
                    .filter(|&it| !down.is_some_and(|down| std::ptr::eq(down, it)))
                    .map(|it| (it, 0)),
            );
            let lines = lines(number, block);
            let height = lines.len().max(aside.len() + 1) as f64 * LINE_HEIGHT + 2.0 * PADDING;
            rows.push(Row { lines, top, height, down, aside });
            top += height + ROW_GAP;
        }
        let [back, ahead] = [true, false].map(|leads_back| assign_lanes(&mut rows, leads_back));
        let texts = rows.iter().flat_map(|row| &row.lines).map(|(_, line)| width_of(line));
        let width =
            texts.fold(width_of(&abridged(title(graph), LONGEST_LINE)), f64::max) + 2.0 * PADDING;
        let left = start + back.1 + back.0 as f64 * LANE_GAP;
        let lanes = [left - back.1, left + width + ahead.1];
        Column {
            graph,
            rows,
            left,
            right: left + width,
            lanes,
            end: lanes[1] + ahead.0 as f64 * LANE_GAP,
            bottom: top - ROW_GAP,
        }
    }

    fn draw(&self, out: &mut String) -> std::fmt::Result {
        let Column { left, right, .. } = *self;
        write_text(
            out,
            "title",
            (left, MARGIN + LINE_HEIGHT),
            &abridged(title(self.graph), LONGEST_LINE),
        )?;
        for (number, (row, block)) in self.rows.iter().zip(&self.graph.blocks).enumerate() {
            let (class, bottom) =
                (if block.is_reachable { "live" } else { "dead" }, row.top + row.height);
            writeln!(
                out,
                r#"<rect class="{class}" x="{left:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="5"/>"#,
                row.top,
                right - left,
                row.height
            )?;
            for ((class, line), position) in row.lines.iter().zip(1..) {
                write_text(
                    out,
                    class,
                    (left + PADDING, row.top + f64::from(position) * LINE_HEIGHT + 2.0),
                    line,
                )?;
            }
            if let Some(edge) = row.down {
                let middle = (left + right) / 2.0;
                writeln!(out, r#"<path class="edge" d="M{middle:.1} {bottom:.1}v{ROW_GAP}"/>"#)?;
                write_text(
                    out,
                    "label",
                    (middle + PADDING, bottom + LINE_HEIGHT + 2.0),
                    &label_of(edge),
                )?;
            }
            for (&(edge, lane), position) in row.aside.iter().rev().zip(0..) {
                let (from, to, label) = (
                    bottom - PADDING - f64::from(position) * LINE_HEIGHT,
                    self.rows[edge.to].top + PADDING,
                    label_of(edge),
                );
                let (side, lane, label_start) = match edge.to <= number {
                    true => (
                        left,
                        self.lanes[0] - lane as f64 * LANE_GAP,
                        left - width_of(&label) - PADDING,
                    ),
                    false => (right, self.lanes[1] + lane as f64 * LANE_GAP, right + PADDING),
                };
                writeln!(
                    out,
                    r#"<path class="edge" d="M{side:.1} {from:.1}H{lane:.1}V{to:.1}H{side:.1}"/>"#
                )?;
                write_text(out, "label", (label_start, from - 3.0), &label)?;
            }
        }
        Ok(())
    }
}

/// Gives the edges of one side their lanes, the shortest innermost. Returns how many lanes that takes,
/// and how much room the labels need.
fn assign_lanes(rows: &mut [Row<'_>], leads_back: bool) -> (usize, f64) {
    let all = rows
        .iter_mut()
        .enumerate()
        .flat_map(|(from, row)| row.aside.iter_mut().map(move |it| (from, it)));
    let mut edges =
        Vec::from_iter(all.filter(|(from, (edge, _))| (edge.to <= *from) == leads_back));
    edges.sort_by_key(|(from, (edge, _))| from.abs_diff(edge.to));
    let (mut lanes, mut room) = (Vec::<Vec<(usize, usize)>>::new(), 0.0_f64);
    for (from, (edge, lane)) in edges {
        let span = |(from, to): (usize, usize)| from.min(to)..=from.max(to);
        let own = span((from, edge.to));
        // Edges to one block may share a lane.
        let collides = |&other: &(usize, usize)| {
            other.1 != edge.to
                && span(other).start() <= own.end()
                && own.start() <= span(other).end()
        };
        *lane = lanes.iter().position(|taken| !taken.iter().any(collides)).unwrap_or(lanes.len());
        lanes.resize(lanes.len().max(*lane + 1), Vec::new());
        lanes[*lane].push((from, edge.to));
        room = room.max(width_of(&label_of(edge)) + 3.0 * PADDING);
    }
    (lanes.len(), room)
}

fn write_text(out: &mut String, class: &str, (x, y): (f64, f64), text: &str) -> std::fmt::Result {
    if text.is_empty() {
        return Ok(());
    }
    writeln!(out, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(text, "\\"))
}
