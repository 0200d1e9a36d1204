//! Long names in little room.

/// The characters after which a name may be broken.
const BREAK_AFTER: [char; 3] = [':', ',', ' '];

/// Breaks a name into lines, between its parts where it can.
pub(super) fn split_into_lines(name: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for part in name.split_inclusive(BREAK_AFTER) {
        for piece in Vec::from_iter(part.chars()).chunks(width).map(String::from_iter) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.trim_end().chars().count() <= width => {
                    *line += &piece
                }
                _ => lines.push(piece),
            }
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Takes off the parts with which all the names begin or end, and gives those, as in `pvs:…,hash=4`.
pub(super) fn remove_shared(names: &mut [String]) -> Option<String> {
    let parts =
        Vec::from_iter(names.iter().map(|name| Vec::from_iter(name.split_inclusive(BREAK_AFTER))));
    let [first, _, ..] = &parts[..] else { return None };
    // Every name keeps a part of its own.
    let spare = parts.iter().map(Vec::len).min()?.checked_sub(1)?;
    let leading =
        (0..spare).take_while(|&at| parts.iter().all(|name| name[at] == first[at])).count();
    let ends_alike = |&back: &usize| {
        parts.iter().all(|name| name[name.len() - back] == first[first.len() - back])
    };
    let trailing = (1..=spare - leading).take_while(ends_alike).count();
    let joint = first[..first.len() - trailing].concat().pop().filter(|_| trailing > 0);
    let end = String::from_iter(joint) + &first[first.len() - trailing..].concat();
    let shared = format!("{}…{end}", first[..leading].concat());
    // A short word, such as the name of an algorithm, is more help than clutter.
    if shared.chars().count() <= "pvs:…".chars().count() {
        return None;
    }
    let own = |name: &Vec<&str>| {
        name[leading..name.len() - trailing].concat().trim_end_matches(BREAK_AFTER).to_owned()
    };
    let own = Vec::from_iter(parts.iter().map(own));
    names.clone_from_slice(&own);
    Some(shared)
}
