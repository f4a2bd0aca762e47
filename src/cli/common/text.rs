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
        .map(|symbol| if steers_a_terminal(symbol) { '\u{fffd}' } else { symbol });
    safe.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// The control characters, and those that change the direction of the text after them.
pub fn steers_a_terminal(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
