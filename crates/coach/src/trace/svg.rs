//! A trace as a picture: MAX's nodes point up and MIN's down, and nothing depends on colour.

use anyhow::Result;
use html_escape::encode_text;
use pentago_core::error::require;

use super::label::View;
use super::layout::Layout;
use super::recording::{NodeId, Trace};
use crate::prose::wrap;

/// Any wider, and the picture fits no page or screen.
const MAX_COLUMNS: usize = 300;
const COLUMN: f32 = 48.0;
const LEVEL: f32 = 108.0;
const MARGIN: f32 = 14.0;
/// Room for the names of the levels.
const GUTTER: f32 = 56.0;
const MIN_WIDTH: f32 = 620.0;
const LINE: f32 = 19.0;
/// A generous width of a character of a caption.
const CHARACTER: f32 = 7.2;

/// Attributes and not a style sheet, which programs for slides tend to ignore.
const INK: &str = "#1c1e21";
const FAINT: &str = "#62676e";
const PRINCIPAL: &str = "#0061a0";
const CUT: &str = "#b3261e";
pub(super) const ONLY_HERE: &str = "#e8cf86";

/// What a picture gives away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Everything(View),
    /// The leaves' values for MAX, and room to write in the rest.
    LeavesOnly,
}

impl Detail {
    fn view(self) -> View {
        match self {
            Detail::Everything(view) => view,
            Detail::LeavesOnly => View::Max,
        }
    }
}

pub(super) fn render(traces: &[Trace], view: View) -> Result<String> {
    let mut picture = Picture::default();
    for trace in traces {
        require!(
            fits(trace),
            "{} gives a tree of more than {MAX_COLUMNS} branches, too wide to draw. Shrink it with a smaller \
             depth=, or with width=3,merge=on; or step through it with --out FILE.html",
            trace.engine
        );
        picture.widen_for(trace);
        picture.caption(&format!("{} on {}", trace.engine, trace.position), true);
        picture.caption(&trace.summary(), false);
        picture.trees(trace, Detail::Everything(view));
        picture.caption(&legend(trace, view), false);
    }
    Ok(picture.finish(&Vec::from_iter(traces.iter().map(Trace::summary)).join(" ")))
}

pub(super) fn legend(trace: &Trace, view: View) -> String {
    let has_cuts = trace.nodes.iter().any(|node| !node.skipped.is_empty());
    let cuts = if has_cuts { " Dashed moves were cut off." } else { "" };
    let shades = trace.comparison_key("Shading");
    format!("{} The thick line is the principal variation.{cuts}{shades}", trace.key(view))
}

pub(super) fn fits(trace: &Trace) -> bool {
    trace.roots.iter().all(|&root| Layout::of(trace, root).columns <= MAX_COLUMNS)
}

/// Grows downwards as things are added.
#[derive(Default)]
pub(super) struct Picture {
    body: String,
    width: f32,
    bottom: f32,
}

impl Picture {
    pub fn widen_for(&mut self, trace: &Trace) {
        trace.roots.iter().for_each(|&root| self.widen(&Layout::of(trace, root)));
    }

    pub fn widen(&mut self, layout: &Layout) {
        let width = GUTTER + COLUMN * layout.columns as f32 + 2.0 * MARGIN;
        self.width = self.width.max(width).max(MIN_WIDTH);
    }

    pub fn caption(&mut self, text: &str, is_title: bool) {
        self.bottom += if is_title { MARGIN } else { 0.0 };
        let (weight, scale) = if is_title { ("bold", 1.15) } else { ("normal", 1.0) };
        for line in wrap(text, ((self.width - 2.0 * MARGIN) / (CHARACTER * scale)) as usize) {
            self.bottom += LINE;
            self.body += &format!(
                r#"<text x="{MARGIN}" y="{}" font-size="13" font-weight="{weight}" text-anchor="start">{}</text>"#,
                self.bottom,
                encode_text(&line)
            );
        }
    }

    pub fn trees(&mut self, trace: &Trace, detail: Detail) {
        for (number, &root) in trace.roots.iter().enumerate() {
            trace.pass_label(number).inspect(|label| self.caption(label, true));
            self.tree(trace, &Layout::of(trace, root), detail);
        }
    }

    pub fn tree(&mut self, trace: &Trace, layout: &Layout, detail: Detail) {
        let top = self.bottom + 42.0;
        self.bottom = top + LEVEL * (layout.levels - 1) as f32 + 48.0;
        self.body += &Drawing { trace, layout, detail, top }.render();
    }

    pub fn finish(self, description: &str) -> String {
        let (width, height, body) = (self.width, self.bottom + MARGIN, self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{INK}"><desc>{}</desc><rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#,
            encode_text(description)
        )
    }
}

/// One pass of a trace.
struct Drawing<'a> {
    trace: &'a Trace,
    layout: &'a Layout,
    detail: Detail,
    /// Of the root's centre.
    top: f32,
}

impl Drawing<'_> {
    fn point(&self, column: f32, ply: usize) -> (f32, f32) {
        (MARGIN + GUTTER + COLUMN * column, self.top + LEVEL * ply as f32)
    }

    fn render(&self) -> String {
        let mut svg = String::new();
        for ply in 0..self.layout.levels {
            let nodes = self.layout.nodes.iter().map(|&(id, _)| &self.trace.nodes[id]);
            let name = |node| self.trace.level_label_in(node, self.detail.view());
            if let Some(name) = nodes.filter(|node| node.ply == ply).find_map(name) {
                let y = self.point(0.0, ply).1;
                svg += &text(MARGIN + 20.0, y + 5.0, 14, INK, r#"font-weight="bold""#, name);
            }
        }
        for (parent, column, label) in &self.layout.stubs {
            let dashed = format!(r#"stroke="{FAINT}" stroke-dasharray="4 3""#);
            let edge = self.edge(*parent, *column, label, &dashed);
            let (x, y) = self.point(*column, self.trace.nodes[*parent].ply + 1);
            let cross = format!(
                r#"<path d="M{},{y}m0,-7l14,14m0,-14l-14,14" stroke="{CUT}" stroke-width="2.5"/>"#,
                x - 7.0
            );
            svg += &format!("<g data-cut=\"{parent}\">{edge}{cross}</g>\n");
        }
        svg + &self
            .layout
            .nodes
            .iter()
            .map(|&(id, column)| self.node(id, column))
            .collect::<String>()
    }

    /// From below the parent's window to above the child's label.
    fn edge(&self, parent: NodeId, column: f32, label: &str, stroke: &str) -> String {
        let ply = self.trace.nodes[parent].ply;
        let ((x1, y1), (x2, y2)) =
            (self.point(self.layout.column(parent), ply), self.point(column, ply + 1));
        let has_window = self.trace.has_windows || self.detail == Detail::LeavesOnly;
        let y1 = y1 + if has_window { 39.0 } else { 21.0 };
        format!(r#"<path d="M{x1},{y1}L{x2},{}" {stroke}/>"#, y2 - 35.0)
            + &text(x2, y2 - 24.0, 10, FAINT, "", label)
    }

    fn node(&self, id: NodeId, column: f32) -> String {
        let (trace, node) = (self.trace, &self.trace.nodes[id]);
        let (x, y) = self.point(column, node.ply);
        let (view, is_blank) = (self.detail.view(), self.detail == Detail::LeavesOnly);
        let stroke = match node.is_principal && !is_blank {
            true => format!(r#"class="principal" stroke="{PRINCIPAL}" stroke-width="3.5""#),
            false => format!(r#"stroke="{INK}" stroke-width="1.2""#),
        };
        let mut svg = format!(r#"<g data-node="{id}" data-x="{x}" data-y="{y}">"#);
        let label = format!("{}{}", node.action, if node.is_repeat { " again" } else { "" });
        svg.extend(node.parent.map(|parent| self.edge(parent, column, &label, &stroke)));
        let (outline, baseline) = match (node.is_leaf(), trace.is_max(node)) {
            (true, _) => ("m-19,-15h38v30h-38z", 5.0),
            (false, true) => ("m0,-20l22,17v23h-44v-23z", 10.0),
            (false, false) => ("m0,20l22,-17v-23h-44v23z", -1.0),
        };
        let fill = if node.is_only_here { ONLY_HERE } else { "white" };
        svg += &format!(r#"<path data-shape="" d="M{x},{y}{outline}" fill="{fill}" {stroke}/>"#);
        if !self.layout.own.contains(&id) {
            return svg + &text(x, y + 35.0, 11, FAINT, "", "as above") + "</g>\n";
        }
        if is_blank && !node.is_leaf() {
            return svg
                + &text(x, y + 35.0, 11, FAINT, r#"class="blank""#, "[ ____ , ____ ]")
                + "</g>\n";
        }
        let value = trace.value_label(node, view);
        let size = (68 / value.chars().count()).min(14);
        svg += &text(x, y + baseline, size, INK, r#"class="value" font-weight="bold""#, &value);
        let remarks = [trace.window_label(node, view), Trace::remark(node)];
        for (line, remark) in remarks.into_iter().flatten().enumerate() {
            let size = if node.children.len() + node.skipped.len() > 1 { 11 } else { 9 };
            svg += &text(x, y + 34.0 + 11.0 * line as f32, size, INK, "", &remark);
        }
        svg + "</g>\n"
    }
}

fn text(x: f32, y: f32, size: usize, color: &str, more: &str, text: &str) -> String {
    let text = text.replace('-', "−");
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{color}" {more}>{text}</text>"#)
}
