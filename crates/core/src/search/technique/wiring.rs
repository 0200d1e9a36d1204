//! Turns the table of techniques into code, so that a hook that is not used costs nothing.

/// Makes `Settings`, with a field for each key, and `Techniques`, which passes each hook on to the
/// techniques that are on.
macro_rules! techniques {
    ($(
        $key:ident: $Value:ty = [$off:expr, $tuned:expr], $values:expr, $Type:ty,
        $exactness:ident, $help:literal
        $(, with $constant:ident: $Constant:ty = $default:expr, $range:expr, $meaning:literal)*;
    )+) => {
        use $crate::heuristic::Evaluate;
        use $crate::search::settings::{Style, Values};
        use $crate::search::{action::Action, action::Window, context::Context, observer::Reason};
        use $crate::search::{rules::Rules, visit::Ply, visit::Visit};
        use $crate::simd::{Cpu, Node};
        use $crate::spec_text::{Key, SpecText};

        #[derive(Clone, PartialEq)]
        pub(super) struct Settings {
            $(pub $key: $Value, $(pub $constant: $Constant,)*)+
        }

        impl Settings {
            pub fn of(style: Style) -> Settings {
                Settings {
                    $($key: if style.is_tuned() { $tuned } else { $off }, $($constant: $default,)*)+
                }
            }

            /// Takes in the keys that the user gave.
            pub fn read(&mut self, given: &SpecText) -> anyhow::Result<()> {
                $(
                    self.$key = $values.read(given, stringify!($key))?.unwrap_or(self.$key.to_owned());
                    $(self.$constant = $range.read(given, stringify!($constant))?.unwrap_or(self.$constant);)*
                )+
                Ok(())
            }

            /// Lets each technique that is on refuse the other settings, or adjust them.
            pub fn check(&mut self, context: ConfigContext) -> anyhow::Result<()> {
                $(if self.$key != $off {
                    <$Type>::check(self, &ConfigContext { key: stringify!($key), ..context })?;
                })+
                Ok(())
            }

            pub fn rows(&self) -> Vec<Row> {
                fn key<T>(name: &'static str, values: impl Values<T>, value: &T, help: &'static str) -> Key {
                    let (values, default) = (values.describe().into(), values.show(value).into());
                    Key { name, values, default, help }
                }
                vec![$(Row {
                    keys: vec![
                        key(stringify!($key), $values, &self.$key, $help),
                        $(key(stringify!($constant), $range, &self.$constant, $meaning)),*
                    ],
                    is_on: self.$key != $off,
                    exactness: Exactness::$exactness,
                    can_be_traced: <$Type>::CAN_BE_TRACED,
                }),+]
            }
        }

        #[derive(Clone)]
        pub(super) struct Techniques {
            $($key: Option<$Type>),+
        }

        impl Techniques {
            pub fn new(start: &Start) -> Techniques {
                Techniques {
                    $($key: if start.settings.$key != $off { <$Type>::start(start) } else { None }),+
                }
            }
        }

        impl Technique for Techniques {
            fn start(start: &Start) -> Option<Techniques> {
                Some(Techniques::new(start))
            }

            #[inline(always)]
            fn bound(&mut self, visit: &mut Visit) -> Option<Reason> {
                $(if let Some(on) = &mut self.$key && let Some(reason) = on.bound(visit) {
                    return Some(reason);
                })+
                None
            }

            #[inline(always)]
            fn open(
                &mut self, visit: &mut Visit, context: &mut Context<impl Cpu, impl Evaluate>,
            ) -> Option<Reason> {
                $(if let Some(on) = &mut self.$key && let Some(reason) = on.open(visit, context) {
                    return Some(reason);
                })+
                None
            }

            #[inline(always)]
            fn probe(
                &mut self, visit: &Visit, context: &mut Context<impl Cpu, impl Evaluate>,
                probes: &mut Vec<Probe>,
            ) {
                $(if let Some(on) = &mut self.$key { on.probe(visit, context, probes) })+
            }

            #[inline(always)]
            fn extends(&self, leaf: &Node, ply: Ply, rules: Rules<impl Cpu, impl Evaluate>) -> bool {
                $(if let Some(on) = &self.$key && on.extends(leaf, ply, rules) { return true })+
                false
            }

            #[inline(always)]
            fn prepare_to_pick(
                &mut self, visit: &Visit, context: &mut Context<impl Cpu, impl Evaluate>,
            ) {
                $(if let Some(on) = &mut self.$key { on.prepare_to_pick(visit, context) })+
            }

            #[inline(always)]
            fn pick(
                &mut self, visit: &mut Visit, context: &mut Context<impl Cpu, impl Evaluate>,
            ) -> Option<Action> {
                $(if let Some(on) = &mut self.$key && let Some(action) = on.pick(visit, context) {
                    return Some(action);
                })+
                None
            }

            #[inline(always)]
            fn postpones(&self, visit: &Visit, action: Action, cpu: impl Cpu) -> bool {
                $(if let Some(on) = &self.$key && on.postpones(visit, action, cpu) { return true })+
                false
            }

            #[inline(always)]
            fn refutes<'a, T: Searcher<'a>>(
                tree: &mut T, all: impl Fn(&mut T) -> &mut Self, visit: &mut Visit, action: Action,
            ) -> bool {
                $(if all(tree).$key.is_some() && <$Type>::refutes(
                    tree, |tree| all(tree).$key.as_mut().expect("it is on"), visit, action,
                ) {
                    return true;
                })+
                false
            }

            fn shown_window(&self, node: &Node, ply: Ply, mut window: Window) -> Window {
                $(if let Some(on) = &self.$key { window = on.shown_window(node, ply, window) })+
                window
            }

            fn sequence(&self) -> Option<std::rc::Rc<[Action]>> {
                None$(.or_else(|| self.$key.as_ref()?.sequence()))+
            }

            #[inline(always)]
            fn skips_the_rest(&self, visit: &Visit) -> bool {
                $(if let Some(on) = &self.$key && on.skips_the_rest(visit) { return true })+
                false
            }

            #[inline(always)]
            fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
                $(if let Some(on) = &mut self.$key { on.plan_list(visit, listing) })+
            }

            #[inline(always)]
            fn admits(&mut self, child: &Node) -> bool {
                $(if let Some(on) = &mut self.$key && !on.admits(child) { return false })+
                true
            }

            #[inline(always)]
            fn priority(
                &self, ranking: Ranking, action: Action, child: &Node,
                rules: Rules<impl Cpu, impl Evaluate>,
            ) -> i32 {
                let mut sum = 0;
                $(if let Some(on) = &self.$key { sum += on.priority(ranking, action, child, rules) })+
                sum
            }

            #[inline(always)]
            fn learn(
                &mut self, visit: &Visit,
                context: &mut Context<impl Cpu, impl Evaluate>,
            ) {
                $(if let Some(on) = &mut self.$key { on.learn(visit, context) })+
            }
        }
    };
}
pub(super) use techniques;
