//! Small pieces of messages.

/// A number with its noun: `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text, shortened and unable to steer a terminal.
pub fn shown(text: &str) -> String {
    const LONGEST: usize = 200;
    let safe = text
        .chars()
        .take(LONGEST)
        .map(|symbol| if symbol.is_control() { '\u{fffd}' } else { symbol });
    safe.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
