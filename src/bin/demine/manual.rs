//! `demine completions` and `demine man`, both made from the argument definitions.

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::Roff;

#[derive(clap::Subcommand)]
pub enum Command {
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

impl Command {
    pub fn run(self, mut definitions: clap::Command) -> anyhow::Result<ExitCode> {
        // The generators panic or lose errors when they cannot write, so they write to memory.
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut definitions, "demine", &mut text)
            }
            Self::Man => text = man_page(definitions)?.into_bytes(),
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One page for everything: the program, and then a section for each subcommand.
fn man_page(definitions: clap::Command) -> io::Result<String> {
    let mut definitions = definitions.disable_help_subcommand(true);
    definitions.build();
    let man = Man::new(definitions.clone());
    let mut page = Roff::new().render();
    for part in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        page += &render(&man, part)?;
    }
    page += &after_help(&definitions).replace(".SS", ".SH");
    for subcommand in definitions.get_subcommands() {
        let man = Man::new(subcommand.clone());
        page += &format!(".SH \"DEMINE {}\"\n", subcommand.get_name().to_uppercase());
        for part in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ] {
            page += &render(&man, part)?.replace(".SH ", ".SS ");
        }
        page += &after_help(subcommand);
    }
    Ok(page)
}

/// One part of a page, without the preamble that each would repeat.
fn render(man: &Man, part: fn(&Man, &mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut text = Vec::new();
    part(man, &mut text)?;
    Ok(String::from_utf8_lossy(&text).replacen(&Roff::new().render(), "", 1))
}

/// The examples and notes under a command's help, with their line breaks kept.
fn after_help(command: &clap::Command) -> String {
    let text = command.get_after_long_help().or(command.get_after_help());
    let mut roff = Roff::new();
    for line in text.map(ToString::to_string).unwrap_or_default().lines() {
        match line.strip_suffix(':').filter(|_| !line.starts_with(' ')) {
            Some(heading) => roff.control("SS", [heading.to_uppercase().as_str()]),
            None => roff.control("nf", []).text([line.into()]).control("fi", []),
        };
    }
    roff.render().replacen(&Roff::new().render(), "", 1)
}
