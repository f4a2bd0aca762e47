//! The list of commands in groups, which clap cannot make by itself.

use clap::Command;

/// The common ones come first. A command that is not named here goes to the last group.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Solving", &["solve", "hint", "random", "cube", "serve"]),
    ("Working with solutions", &["verify", "grade", "shorten", "apply", "render"]),
    ("Long proofs", &["resume", "checkpoint"]),
    ("Studying a search", &["estimate", "bench"]),
];

pub fn grouped(program: Command) -> Command {
    let style = *program.get_styles().get_header();
    let bold = *program.get_styles().get_literal();
    let is_grouped = |name: &&str| GROUPS.iter().any(|(_, names)| names.contains(name));
    let others: Vec<&str> =
        program.get_subcommands().map(Command::get_name).filter(|it| !is_grouped(it)).collect();
    let mut list = String::new();
    for (heading, names) in GROUPS.into_iter().chain([("Other commands", &others[..])]) {
        list += &format!("{style}{heading}:{style:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            list += &format!("  {bold}{:<13}{bold:#}{about}\n", command.get_name());
        }
        list.push('\n');
    }
    program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}{style}Options:{style:#}\n{{options}}{{after-help}}"
    ))
}
