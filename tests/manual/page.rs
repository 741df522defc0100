//! The pages of the manual, taken apart into code blocks, links and headings.

use std::{env, fs};

use crate::toolchain::project;

pub struct Page {
    /// The path from the project's root.
    pub name: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    anchors: Vec<String>,
}

/// A fenced block of code.
pub struct Block {
    pub language: String,
    /// The line number of the opening fence.
    pub line: usize,
    pub lines: Vec<String>,
    /// Whether no prose stands between the previous block and this one.
    pub follows_a_block: bool,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let wanted = env::var("DEMINE_PAGE").unwrap_or_default();
        let names_in = |folder: &'static str| {
            let files = fs::read_dir(project(folder)).unwrap();
            files.map(move |file| format!("{folder}{}", file.unwrap().file_name().display()))
        };
        names_in("")
            .chain(names_in("docs/"))
            .filter(|name| name.ends_with(".md") && name.contains(&wanted))
            .map(|name| Self::parse(&name, &fs::read_to_string(project(&name)).unwrap()))
            .collect()
    }

    pub fn parse(name: &str, text: &str) -> Self {
        let (mut blocks, mut links, mut anchors) = (Vec::new(), Vec::new(), Vec::new());
        let mut follows_a_block = false;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let words = line.trim_start();
            if words.starts_with("```") {
                let indent = &line[..line.len() - words.len()];
                let (fence, label) = words.split_at(words.rfind('`').unwrap() + 1);
                let inside = lines.by_ref().map(|(_, line)| line);
                let inside = inside.take_while(|line| line.trim() != fence);
                let unindent = |line: &str| line.strip_prefix(indent).unwrap_or(line).to_owned();
                blocks.push(Block {
                    language: label.split([',', ' ']).next().unwrap().into(),
                    line: number,
                    lines: inside.map(unindent).collect(),
                    follows_a_block,
                });
                follows_a_block = true;
            } else if !words.is_empty() {
                follows_a_block = false;
                links.extend(links_in(line));
                anchors.extend(line.starts_with('#').then(|| anchor_of(line)));
            }
        }
        Self {
            name: name.into(),
            blocks,
            links,
            anchors,
        }
    }

    /// Whether the file and heading that `link` names exist. Links to the web are not followed.
    pub fn reaches(&self, link: &str) -> bool {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = match file {
            "" => project(&self.name),
            _ => project(&self.name).with_file_name(file),
        };
        let has_anchor = |text: String| Self::parse(file, &text).anchors.contains(&anchor.into());
        link.contains("://")
            || (anchor.is_empty() && path.exists())
            || fs::read_to_string(path).is_ok_and(has_anchor)
    }
}

fn links_in(line: &str) -> impl Iterator<Item = String> {
    let outside_code = line.split('`').step_by(2);
    let targets = outside_code.flat_map(|prose| prose.split("](").skip(1));
    targets.filter_map(|target| Some(target.split_once(')')?.0.into()))
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
    words.replace(is_dropped, "").replace(' ', "-")
}

#[test]
fn a_link_needs_both_its_file_and_its_heading() {
    let text = "[a](c-api.md#errors) [b](c-api.md#none) [`c`](none.md) `[d](code.md)`";
    let page = Page::parse("docs/any.md", text);
    let reached: Vec<_> = page.links.iter().map(|link| page.reaches(link)).collect();
    assert_eq!(reached, [true, false, false]);
}
