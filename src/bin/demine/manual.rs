//! `demine completions` and `demine man`, both made from the argument definitions.

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::Roff;

use crate::stdout;

#[derive(clap::Subcommand)]
pub enum ManualCommand {
    /// Print a script that completes demine's arguments in a shell
    #[command(after_help = "\
Examples:
  demine completions bash > ~/.local/share/bash-completion/completions/demine
  demine completions fish > ~/.config/fish/completions/demine.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = "\
Examples:
  demine man | man -l -
  demine man > ~/.local/share/man/man1/demine.1")]
    Man,
}

impl ManualCommand {
    pub fn run(self, mut definitions: clap::Command) -> anyhow::Result<ExitCode> {
        // The generators panic or lose errors when they cannot write, so they write to memory.
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut definitions, "demine", &mut text)
            }
            Self::Man => text = man_page(definitions)?.into_bytes(),
        }
        stdout::print(text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One page for everything: the program, and then a section for each subcommand.
fn man_page(definitions: clap::Command) -> io::Result<String> {
    let mut definitions = definitions.disable_help_subcommand(true);
    definitions.build();
    let man = Man::new(definitions.clone());
    let mut page = Roff::new().render();
    page += &render(&man, Man::render_title)?;
    page += &render(&man, Man::render_name_section)?;
    page += &describe(&definitions)?;
    for subcommand in definitions.get_subcommands() {
        page += &format!(".SH \"DEMINE {}\"\n", subcommand.get_name().to_uppercase());
        page += &describe(subcommand)?.replace(".SH ", ".SS ");
    }
    Ok(page)
}

/// The sections on one command.
fn describe(command: &clap::Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let usage = command.clone().render_usage().to_string();
    let forms = usage.trim_start_matches("Usage:").lines().map(str::trim);
    let notes = command.get_after_long_help().or(command.get_after_help());
    Ok([
        verbatim(["Synopsis:"].into_iter().chain(forms)),
        render(&man, Man::render_description_section)?,
        render(&man, Man::render_options_section)?,
        ".PP\n".to_owned(),
        verbatim(notes.map(ToString::to_string).unwrap_or_default().lines()),
    ]
    .concat())
}

fn render(man: &Man, part: fn(&Man, &mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut text = Vec::new();
    part(man, &mut text)?;
    Ok(without_preamble(&String::from_utf8_lossy(&text)))
}

/// Lines of help with their breaks kept. One such as `Examples:` starts a section.
fn verbatim<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    const LONGEST_HEADING: usize = 20;
    let mut roff = Roff::new();
    for line in lines {
        match line
            .strip_suffix(':')
            .filter(|_| line.len() <= LONGEST_HEADING)
        {
            Some(heading) => roff.control("SH", [heading.to_uppercase().as_str()]),
            None => roff.control("nf", []).text([line.into()]).control("fi", []),
        };
    }
    without_preamble(&roff.render())
}

/// Each part comes with the definitions that a page needs only once.
fn without_preamble(part: &str) -> String {
    part.replacen(&Roff::new().render(), "", 1)
}
