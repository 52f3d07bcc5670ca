//! A tree as boxes and lines: each node's kind, with its name, operator or value in bold below.

use std::borrow::Cow;
use std::io::Write;

use anyhow::{Result, ensure};
use sema_explorer::chart::{LINE_HEIGHT, width_of};
use sema_ide::TreeNode;
use tidy_tree::{NULL_ID, TidyTree};

use super::{View, parents};
use crate::dump::Dump;
use crate::markup::{abridged, escaped};

/// A larger picture helps nobody, and its layout recurses.
const MOST_NODES: usize = 3_000;
const LONGEST_TEXT: usize = 32;

/// In pixels.
const PADDING: f64 = 6.0;
const ROW_GAP: f64 = 34.0;
const MARGIN: f64 = 12.0;

const STYLE: &str = "text{font:12px monospace;text-anchor:middle;fill:#1f2933;white-space:pre}\
    .text{font-weight:bold}.type{fill:#1d6b47}\
    .role{font-size:10px;fill:#616e7c;stroke:#fff;stroke-width:3;paint-order:stroke}\
    rect{fill:#eef3fb;stroke:#7b93b8}line{stroke:#9aa5b1}";

/// The lines of a box, each with its class.
fn label(node: &TreeNode, view: View) -> impl Iterator<Item = (&'static str, Cow<'_, str>)> {
    let text = node.text.as_ref().map(|text| match view == View::Cst && text.trim().is_empty() {
        true if text == " " => Cow::Borrowed("\" \""),
        true => abridged(&format!("{text:?}"), LONGEST_TEXT).into_owned().into(),
        false => abridged(text, LONGEST_TEXT),
    });
    let lines = [
        ("kind", Some(node.kind.into())),
        ("text", text),
        ("type", node.ty.as_deref().map(|ty| abridged(ty, LONGEST_TEXT))),
    ];
    lines.into_iter().filter_map(|(class, line)| Some((class, line?)))
}

pub(super) fn print_dot(nodes: impl Iterator<Item = Result<TreeNode>>, view: View) -> Result<()> {
    let (mut out, mut parent_of) = (Dump::default(), parents());
    out.text("digraph tree {\n  ordering=out;\n");
    out.text("  node [shape=box, style=rounded, fontname=monospace];\n");
    out.text("  edge [arrowhead=none, fontname=monospace, fontsize=10];\n");
    for (index, node) in nodes.enumerate() {
        let node = &node?;
        out.text("  n").number(index).text(" [label=<");
        for (class, line) in label(node, view) {
            let (before, after) = match class {
                "kind" => ("", ""),
                "text" if !line.is_empty() => ("<br/><b>", "</b>"),
                _ => ("<br/>", ""),
            };
            out.text(before).text(&escaped(&line, "\\\\")).text(after);
        }
        out.text(">];\n");
        if let Some(parent) = parent_of(node) {
            out.text("  n").number(parent).text(" -> n").number(index);
            out.text(" [label=\"").text(node.role.unwrap_or_default()).text("\"];\n");
        }
        out.end_row()?;
    }
    out.text("}\n").flush()
}

#[derive(Clone, Copy)]
struct Frame {
    centre: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn around(lines: &[(&str, Cow<'_, str>)], role: Option<&str>) -> Frame {
        let widest = lines.iter().map(|it| &*it.1).chain(role).map(width_of).fold(0.0, f64::max);
        let width = widest + 2.0 * PADDING;
        Frame {
            centre: 0.0,
            top: 0.0,
            width,
            height: lines.len() as f64 * LINE_HEIGHT + 2.0 * PADDING,
        }
    }
}

/// Gives each frame its place, and returns the size of the picture.
fn arrange(frames: &mut [Frame], parents: &[Option<usize>]) -> (f64, f64) {
    let mut tree = TidyTree::with_layered_tidy(ROW_GAP, MARGIN);
    for (node, (frame, parent)) in frames.iter().zip(parents).enumerate() {
        tree.add_node(node, frame.width, frame.height, parent.unwrap_or(NULL_ID));
    }
    tree.layout();
    for &[node, centre, top] in tree.get_pos().as_chunks().0 {
        frames[node as usize] = Frame { centre, top: top + MARGIN, ..frames[node as usize] };
    }
    let leftmost = frames.iter().map(|it| it.centre - it.width / 2.0).fold(0.0, f64::min);
    frames.iter_mut().for_each(|it| it.centre += MARGIN - leftmost);
    let farthest = |edge: fn(&Frame) -> f64| frames.iter().map(edge).fold(0.0, f64::max) + MARGIN;
    (farthest(|it| it.centre + it.width / 2.0), farthest(|it| it.top + it.height))
}

pub(super) fn write_svg(
    out: &mut impl Write,
    nodes: impl Iterator<Item = Result<TreeNode>>,
    view: View,
) -> Result<()> {
    let nodes = &nodes.take(MOST_NODES + 1).collect::<Result<Vec<_>>>()?;
    ensure!(
        nodes.len() <= MOST_NODES,
        "a picture has at most {MOST_NODES} nodes; choose a part with `--function NAME`, or use `--format dot`"
    );
    let parents = Vec::from_iter(nodes.iter().map(parents()));
    let labels = Vec::from_iter(nodes.iter().map(|it| Vec::from_iter(label(it, view))));
    let mut frames: Vec<_> =
        labels.iter().zip(nodes).map(|(lines, node)| Frame::around(lines, node.role)).collect();
    let (width, height) = arrange(&mut frames, &parents);

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}">"#
    )?;
    writeln!(
        out,
        r##"<style>{STYLE}</style><path d="M0 0H{width:.0}V{height:.0}H0Z" fill="#fff"/>"##
    )?;
    for (to, from) in
        frames.iter().zip(parents).filter_map(|(child, parent)| Some((child, frames[parent?])))
    {
        let (x1, y1, x2, y2) = (from.centre, from.top + from.height, to.centre, to.top);
        writeln!(out, r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)?;
    }
    (0..nodes.len())
        .try_for_each(|node| write_box(out, frames[node], &labels[node], nodes[node].role))?;
    Ok(writeln!(out, "</svg>")?)
}

fn write_box(
    out: &mut impl Write,
    frame: Frame,
    lines: &[(&str, Cow<'_, str>)],
    role: Option<&str>,
) -> Result<()> {
    let Frame { centre, top, width, height } = frame;
    write!(
        out,
        r#"<rect x="{:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="5"/>"#,
        centre - width / 2.0
    )?;
    let inside = lines
        .iter()
        .zip(1..)
        .map(|((class, line), row)| (*class, &**line, top + f64::from(row) * LINE_HEIGHT + 2.0));
    for (class, line, baseline) in
        role.map(|role| ("role", role, top - 4.0)).into_iter().chain(inside)
    {
        write!(
            out,
            r#"<text class="{class}" x="{centre:.1}" y="{baseline:.1}">{}</text>"#,
            escaped(line, "\\")
        )?;
    }
    Ok(writeln!(out)?)
}
