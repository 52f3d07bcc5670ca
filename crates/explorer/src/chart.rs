//! A control-flow graph as boxes and arrows.
//!
//! The blocks stand in one column, in source order, so that it reads like the function. An edge to the
//! next block goes straight down. One that skips ahead runs on the right, and one that leads back on the left.

use sema_ide::{FileRange, Graph, GraphBlock, GraphEdge, GraphStep};

/// A larger picture helps nobody.
pub const MOST_BLOCKS: usize = 2_000;
const LONGEST_LINE: usize = 60;
const LONGEST_LABEL: usize = 16;

/// In pixels, for a monospaced font of 12.
pub const LINE_HEIGHT: f64 = 15.0;
const CHARACTER_WIDTH: f64 = 7.3;
const PADDING: f64 = 6.0;
const ROW_GAP: f64 = 30.0;
const LANE_GAP: f64 = 14.0;
pub const MARGIN: f64 = 12.0;

/// One function.
pub struct Chart {
    pub shapes: Vec<Shape>,
    pub right: f64,
    pub bottom: f64,
}

pub enum Shape {
    Box {
        class: &'static str,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    },
    /// As SVG writes a path.
    Edge(String),
    Text {
        class: &'static str,
        x: f64,
        y: f64,
        text: String,
        location: Option<FileRange>,
    },
}

/// A line of a box.
pub struct Line {
    pub class: &'static str,
    pub text: String,
    location: Option<FileRange>,
}

/// Makes users' text fit for where the chart is shown.
type Spelling = fn(&str) -> String;

struct Row<'a> {
    lines: Vec<Line>,
    top: f64,
    height: f64,
    down: Option<&'a GraphEdge>,
    /// Each with its lane. Those that lead back come last.
    aside: Vec<(&'a GraphEdge, usize)>,
}

pub fn title(graph: &Graph) -> &str {
    if graph.function.is_empty() { "main statement" } else { &graph.function }
}

/// What a block shows before its steps.
pub fn remarks(block: &GraphBlock) -> impl Iterator<Item = String> {
    let known = block.known.iter().map(|it| format!("{} {}", it.place, it.knowledge));
    (!block.is_reachable).then(|| "never runs".to_owned()).into_iter().chain(known)
}

pub fn step_text(step: &GraphStep) -> String {
    match step.kind {
        "evaluate" => step.text.clone(),
        kind => format!("{kind} {}", step.text).trim_end().to_owned(),
    }
}

pub fn lines(number: usize, block: &GraphBlock, spell: Spelling) -> Vec<Line> {
    let remarks = remarks(block).map(|remark| ("known", remark, None));
    let steps = block.steps.iter().map(|step| ("step", step_text(step), Some(step.location)));
    let all = [("title", format!("block {number}"), None)].into_iter().chain(remarks).chain(steps);
    all.map(|(class, text, location)| Line {
        class,
        text: spell(&cut(&text, LONGEST_LINE)),
        location,
    })
    .collect()
}

pub fn width_of(line: &str) -> f64 {
    // Most characters beyond the alphabets are twice as wide.
    let columns: u32 = line.chars().map(|it| if it >= '\u{2E80}' { 2 } else { 1 }).sum();
    f64::from(columns) * CHARACTER_WIDTH
}

/// At most `longest` characters of `text`.
pub fn cut(text: &str, longest: usize) -> String {
    text.char_indices()
        .nth(longest)
        .map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn label_of(edge: &GraphEdge) -> String {
    cut(edge.label.as_deref().unwrap_or_default(), LONGEST_LABEL)
}

impl Chart {
    /// `start` is its left edge.
    pub fn new(graph: &Graph, start: f64, spell: Spelling) -> Chart {
        let mut rows = rows(graph, spell);
        let [(back_lanes, back_room), (ahead_lanes, ahead_room)] =
            [true, false].map(|leads_back| assign_lanes(&mut rows, leads_back));
        let title = spell(&cut(title(graph), LONGEST_LINE));
        let texts = rows.iter().flat_map(|row| &row.lines).map(|line| width_of(&line.text));
        let width = texts.fold(width_of(&title), f64::max) + 2.0 * PADDING;
        let left = start + back_room + back_lanes as f64 * LANE_GAP;
        let right = left + width;
        let bottom = rows.last().map_or(MARGIN, |row| row.top + row.height);
        let mut chart = Chart {
            shapes: Vec::new(),
            right: right + ahead_room + ahead_lanes as f64 * LANE_GAP,
            bottom,
        };
        chart.write("title", (left, MARGIN + LINE_HEIGHT), title, None);

        for (number, (row, block)) in rows.iter().zip(&graph.blocks).enumerate() {
            let (class, bottom) =
                (if block.is_reachable { "live" } else { "dead" }, row.top + row.height);
            chart.shapes.push(Shape::Box { class, x: left, y: row.top, width, height: row.height });
            for (line, position) in row.lines.iter().zip(1..) {
                let y = row.top + f64::from(position) * LINE_HEIGHT + 2.0;
                chart.write(line.class, (left + PADDING, y), line.text.clone(), line.location);
            }
            if let Some(edge) = row.down {
                let middle = (left + right) / 2.0;
                chart.shapes.push(Shape::Edge(format!("M{middle:.1} {bottom:.1}v{ROW_GAP}")));
                chart.write(
                    "label",
                    (middle + PADDING, bottom + LINE_HEIGHT + 2.0),
                    spell(&label_of(edge)),
                    None,
                );
            }
            for (&(edge, lane), position) in row.aside.iter().rev().zip(0..) {
                let (from, to) = (
                    bottom - PADDING - f64::from(position) * LINE_HEIGHT,
                    rows[edge.to].top + PADDING,
                );
                let (label, distance) = (spell(&label_of(edge)), lane as f64 * LANE_GAP);
                let (side, lane, label_start) = match edge.to <= number {
                    true => (left, left - back_room - distance, left - width_of(&label) - PADDING),
                    false => (right, right + ahead_room + distance, right + PADDING),
                };
                chart
                    .shapes
                    .push(Shape::Edge(format!("M{side:.1} {from:.1}H{lane:.1}V{to:.1}H{side:.1}")));
                chart.write("label", (label_start, from - 3.0), label, None);
            }
        }
        chart
    }

    fn write(
        &mut self,
        class: &'static str,
        (x, y): (f64, f64),
        text: String,
        location: Option<FileRange>,
    ) {
        self.shapes.extend((!text.is_empty()).then_some(Shape::Text {
            class,
            x,
            y,
            text,
            location,
        }));
    }
}

fn rows(graph: &Graph, spell: Spelling) -> Vec<Row<'_>> {
    let (mut rows, mut top) = (Vec::new(), MARGIN + 2.0 * LINE_HEIGHT);
    for (number, block) in graph.blocks.iter().enumerate() {
        let down = block.edges.iter().find(|edge| edge.to == number + 1);
        let others =
            block.edges.iter().filter(|&edge| !down.is_some_and(|down| std::ptr::eq(down, edge)));
        let (aside, lines) =
            (Vec::from_iter(others.map(|edge| (edge, 0))), lines(number, block, spell));
        let height = lines.len().max(aside.len() + 1) as f64 * LINE_HEIGHT + 2.0 * PADDING;
        rows.push(Row { lines, top, height, down, aside });
        top += height + ROW_GAP;
    }
    rows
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
