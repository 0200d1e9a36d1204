//! Tells the lines that play a move from those that only mention one, such as `Utility: 3/1`.
//!
//! A log writes its moves in one form for both players, or in two forms that take turns. Lines of
//! any other form are remarks. Where several forms could be the players', each is a choice.

use std::collections::HashMap;

use pentago_core::game::{Color, Move};

use super::players::SAMPLE;
use super::tokens::{LoggedMove, Token, ends_in_a_board};

/// Only the commonest forms are tried as the players'.
const MAX_FORMS: usize = 6;

pub(super) struct Choice {
    /// The indices of the tokens that are remarks, in order.
    pub remarks: Vec<usize>,
    /// Some of the remarks have both a cell and a twist.
    pub drops_whole_moves: bool,
    /// The labels do not suggest this choice, so the boards or the game's end must confirm it.
    pub needs_proof: bool,
}

/// A written move that the program has not turned down.
#[derive(Clone, Copy)]
struct Entry<'a> {
    token: usize,
    line: usize,
    logged: &'a LoggedMove<'a>,
    /// The number of its form, first by the whole label and then by the player's name alone, as the
    /// verb may vary.
    forms: [usize; 2],
    may_be_remark: bool,
}

impl Entry<'_> {
    fn is_whole(&self) -> bool {
        matches!(self.logged.meaning.to_move(), Ok(Move { twist: Some(_), .. }))
    }
}

/// How much two labels look like those of two players.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Similarity {
    None,
    /// Each is a prompt or a short name.
    Short,
    /// They differ in one name.
    Alike,
    /// They are the two colours.
    Colors,
}

/// Two forms that may be the players'.
struct Pair {
    /// The index into [`Entry::forms`], which says how the labels are compared.
    by: usize,
    forms: [usize; 2],
    /// How often one follows the other, and how often one follows itself.
    changes: usize,
    repeats: usize,
    both_recur: bool,
    similarity: Similarity,
}

impl Pair {
    fn strength(&self) -> usize {
        self.changes.saturating_sub(self.repeats)
    }
}

/// The sets of lines that may be remarks: all but a pair of forms, or all but a single form.
pub(super) fn choices(tokens: &[Token]) -> Vec<Choice> {
    let entries = entries(tokens);
    let sample = &entries[..entries.len().min(SAMPLE)];
    let choice = |is_move: &dyn Fn(&Entry) -> bool, needs_proof: bool| {
        let remarks = || entries.iter().filter(|entry| entry.may_be_remark && !is_move(entry));
        Choice {
            remarks: remarks().map(|entry| entry.token).collect(),
            drops_whole_moves: remarks().any(Entry::is_whole),
            needs_proof,
        }
    };
    let pairs = Vec::from_iter((0..2).flat_map(|by| pairs(sample, by)));
    let best = likeliest(&pairs);
    let is_clear = best.iter().any(|pair| pair.similarity >= Similarity::Alike);
    let of_pair = |pair: &Pair| choice(&|entry| pair.forms.contains(&entry.forms[pair.by]), false);
    let mut choices = Vec::from_iter(best.into_iter().map(of_pair));
    // Two names that take turns on every line leave no room for remarks.
    let is_whole_log = |pair: &Pair| pair.repeats == 0 && pair.changes + 1 == entries.len();
    if choices.is_empty() || pairs.iter().any(is_whole_log) {
        choices = vec![choice(&|_| true, false)];
    }

    // Both players may also share one form.
    for form in commonest(sample, 0) {
        let own = Vec::from_iter(sample.iter().filter(|entry| entry.forms[0] == form));
        // A label on the first line alone is the title of a list.
        let title = sample[0].forms[0];
        let has_title = sample.iter().all(|it| it.forms[0] != title || it.line == sample[0].line);
        let is_move = |it: &Entry| it.forms[0] == form || (has_title && it.forms[0] == title);
        let mut alone = choice(&is_move, true);
        if alone.remarks.is_empty() && ends_in_a_board(tokens) {
            // The board can show that the title was a remark after all.
            choices.push(choice(&|entry| entry.forms[0] == form, true));
        }
        let is_anonymous = own[0].logged.player.is_empty();
        let numbers = Vec::from_iter(own.iter().map(|entry| entry.logged.label.move_number()));
        let is_numbered = numbers.len() > 1
            && numbers
                .windows(2)
                .all(|two| two[1].is_some() && two[0].map(|n| n.saturating_add(1)) == two[1]);
        if alone.remarks.is_empty() || (is_clear && alone.drops_whole_moves && !is_numbered) {
            continue;
        }
        let runs_on = sample.windows(2).any(|two| two.iter().all(|it| it.forms[0] == form));
        let is_rival = |pair: &Pair| match (pair.forms.contains(&form), is_numbered) {
            // The numbers may count the turns of one player.
            (true, true) => alone.drops_whole_moves && pair.similarity >= Similarity::Short,
            (true, false) => pair.both_recur,
            (false, _) => !is_numbered && pair.changes > 1,
        };
        // A last line such as `Final move:` may well be one.
        let last_form = entries[entries.len() - 1].forms[0];
        let last = entries.iter().find(|entry| entry.forms[0] == last_form).unwrap_or(own[0]);
        let has_rival = is_clear
            || (last.forms[0] != form && last.may_be_remark && last.logged.player.is_empty())
            || pairs.iter().any(|pair| pair.by == 0 && pair.repeats == 0 && is_rival(pair));
        let is_labelled = !own[0].logged.label.is_empty();
        let stands_out = is_numbered || (runs_on && is_labelled) || !alone.drops_whole_moves;
        if is_anonymous && !has_rival && stands_out && own.len() > 1 {
            return vec![Choice { needs_proof: false, ..alone }];
        }
        if is_anonymous
            && (is_numbered
                || (runs_on && !pairs.iter().any(|it| it.repeats == 0 && it.changes > 1)))
        {
            alone.needs_proof = false;
            choices.extend((!is_clear).then(|| choice(&|_| true, false)));
        }
        choices.push(alone);
    }
    choices.dedup_by(|one, other| one.remarks == other.remarks);
    choices
}

fn entries<'a>(tokens: &'a [Token<'a>]) -> Vec<Entry<'a>> {
    let (mut entries, mut ids) = (Vec::new(), HashMap::new());
    let mut id = |form: String| {
        let next = ids.len();
        *ids.entry(form).or_insert(next)
    };
    let mut previous: Option<Entry> = None;
    for (index, token @ Token { line, .. }) in tokens.iter().enumerate() {
        let Some(logged) = token.as_move() else { continue };
        let is_bare = logged.label.is_empty() && !logged.has_tail;
        let (forms, may_be_remark) = match &previous {
            Some(last) if last.logged.was_refused => (last.forms, false),
            Some(last) if last.line == line.number && logged.label.is_empty() => {
                (last.forms, last.may_be_remark)
            }
            _ => {
                let words =
                    logged.label.iter().filter(|word| word.starts_with(char::is_alphabetic));
                let label = words.chain(logged.player.iter().map(String::as_str));
                let name = logged.color.map(Color::name).or(logged.player.first().map(|it| &**it));
                let forms = [Vec::from_iter(label).join(" "), name.unwrap_or_default().to_owned()];
                (forms.map(&mut id), !is_bare && !logged.text.eq_ignore_ascii_case("undo"))
            }
        };
        let entry = Entry { token: index, line: line.number, logged, forms, may_be_remark };
        entries.extend((!logged.was_refused).then_some(entry));
        previous = Some(entry);
    }
    entries
}

fn commonest(entries: &[Entry], by: usize) -> Vec<usize> {
    let mut counts = HashMap::new();
    entries.iter().for_each(|entry| *counts.entry(entry.forms[by]).or_insert(0) += 1);
    let mut forms = Vec::from_iter(counts.keys().copied());
    forms.sort_by_key(|form| (-counts[form], *form));
    forms.truncate(MAX_FORMS);
    forms
}

fn pairs(entries: &[Entry], by: usize) -> Vec<Pair> {
    let common = commonest(entries, by);
    let pair = |forms: [usize; 2]| {
        let theirs = Vec::from_iter(entries.iter().filter(|it| forms.contains(&it.forms[by])));
        let changes = || theirs.windows(2).filter(|two| two[0].forms[by] != two[1].forms[by]);
        let echoes = changes().filter(|two| two[0].logged.meaning == two[1].logged.meaning).count();
        let (first, changes) = (changes().next()?, changes().count());
        let count = |form: usize| theirs.iter().filter(|entry| entry.forms[by] == form).count();
        let pair = Pair {
            by,
            forms,
            changes,
            repeats: theirs.len() - 1 - changes,
            both_recur: forms.iter().all(|&form| count(form) > 1),
            similarity: similarity(first[0].logged, first[1].logged),
        };
        // A form that mostly says again what the other has said is the same player's.
        (2 * echoes < changes && (by == 0 || pair.repeats == 0)).then_some(pair)
    };
    let all = (0..common.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    all.filter_map(|places| pair(places.map(|place| common[place]))).collect()
}

fn similarity(one: &LoggedMove, other: &LoggedMove) -> Similarity {
    let both = |test: fn(&LoggedMove) -> bool| test(one) && test(other);
    let is_own = |name: &&String| !other.player.contains(name) && name.parse::<Color>().is_err();
    let shape = |logged: &LoggedMove| {
        let signs = logged.layout().replace(|c: char| c.is_alphanumeric() || c == ' ', "");
        (signs, logged.label.without_names().join(" "), logged.player.len())
    };
    if both(|mv| mv.color.is_some() && mv.player.len() == 1) && one.color != other.color {
        Similarity::Colors
    } else if one.player != other.player
        && shape(one) == shape(other)
        && one.player.iter().filter(is_own).count() <= 1
    {
        Similarity::Alike
    } else if both(|mv| mv.is_prompt || mv.player.len() <= 2) {
        Similarity::Short
    } else {
        Similarity::None
    }
}

/// Of the pairs that take turns through much of the log, those that look most like players.
fn likeliest(pairs: &[Pair]) -> Vec<&Pair> {
    let strongest = |pairs: &[&Pair]| pairs.iter().map(|pair| pair.strength()).max().unwrap_or(0);
    let mut best = Vec::from_iter(pairs);
    let most = strongest(&best).max(1);
    best.retain(|pair| pair.similarity == Similarity::Colors || 3 * pair.strength() >= most);
    let looks = |pair: &Pair| (pair.similarity, pair.both_recur && pair.repeats == 0);
    let best_looks = best.iter().map(|pair| looks(pair)).max();
    best.retain(|pair| Some(looks(pair)) == best_looks);
    // A log may end between a remark and its move.
    let most = strongest(&best);
    best.retain(|pair| pair.strength() + 1 >= most);
    best
}
