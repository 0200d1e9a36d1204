//! Long names in little room.

/// The characters after which a name may be broken.
const BREAK_AFTER: [char; 3] = [':', ',', ' '];

/// Breaks a name into lines that fit the `room`, between its parts where it can.
pub(super) fn split_into_lines(name: &str, room: f32, width: impl Fn(char) -> f32) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    for part in name.split_inclusive(BREAK_AFTER) {
        let whole: f32 = part.trim_end().chars().map(&width).sum();
        for (index, c) in part.chars().enumerate() {
            let needed = if index == 0 { whole } else { width(c) };
            if used + needed > room && c != ' ' && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line.push(c);
            used += width(c);
        }
    }
    lines.iter().chain([&line]).map(|line| line.trim_end().to_owned()).collect()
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
