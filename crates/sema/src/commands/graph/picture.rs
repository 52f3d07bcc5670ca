//! Graphs as DOT and SVG.

use std::io::Write;

use anyhow::{Result, ensure};
use sema_explorer::chart::{self, Chart, Line, MARGIN, MOST_BLOCKS, Shape, title};
use sema_ide::Graph;

use crate::markup::{abridged, escaped};
use crate::streams;
use crate::terminal::printable;

const LONGEST_LABEL: usize = 60;

const STYLE: &str = "text{font:12px monospace;fill:#1f2933;white-space:pre}\
    .title{font-weight:bold}.known{fill:#1d6b47}.label{fill:#52606d}\
    rect{fill:#eef3fb;stroke:#7b93b8}.dead{fill:#f5f5f5;stroke-dasharray:4}\
    .edge{fill:none;stroke:#7b8794;marker-end:url(#head)}";

fn spell(text: &str) -> String {
    printable(text).into_owned()
}

pub(super) fn print_dot(graphs: &[Graph]) -> Result<()> {
    let (mut out, text) = (streams::stdout(), |line: &str| {
        escaped(&abridged(line, LONGEST_LABEL), "\\\\").into_owned()
    });
    writeln!(
        out,
        "digraph flow {{\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];"
    )?;
    for (function, graph) in graphs.iter().enumerate() {
        writeln!(out, "  subgraph cluster_{function} {{\n    label=<{}>;", text(title(graph)))?;
        for (number, block) in graph.blocks.iter().enumerate() {
            write!(out, "    f{function}b{number} [label=<")?;
            for Line { class, text: line, .. } in chart::lines(number, block, spell) {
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
        let chart = Chart::new(graph, width, spell);
        drawing.extend(chart.shapes.iter().map(element));
        (width, height) = (chart.right + 2.0 * MARGIN, height.max(chart.bottom + MARGIN));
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

fn element(shape: &Shape) -> String {
    let element = match shape {
        Shape::Box { class, x, y, width, height } => {
            format!(
                r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="5"/>"#
            )
        }
        Shape::Edge(path) => format!(r#"<path class="edge" d="{path}"/>"#),
        Shape::Text { class, x, y, text, .. } => {
            format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(text, "\\"))
        }
    };
    element + "\n"
}
