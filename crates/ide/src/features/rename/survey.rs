//! What the text of a project has to say about the two names of a rename.

use rustc_hash::FxHashMap;

use super::macro_table::MacroTable;
use super::plan::{Extent, Plan};
use super::project::{Position, Project};
use super::spelling::{Arguments, Form, spelled_from, walk};
use super::{Checked, RefusalReason};

/// A word that may be the old or the new name.
pub(super) struct Mention<'t> {
    pub(super) name: &'t str,
    pub(super) position: Position,
    pub(super) form: Form,
    /// The macro whose body holds it.
    pub(super) owner: Option<&'t str>,
    calls: Vec<Arguments<'t>>,
}

#[derive(Default)]
pub(super) struct Survey<'t> {
    pub(super) mentions: Vec<Mention<'t>>,
    pub(super) macros: MacroTable<'t>,
    /// Parts of the old name that stand beside a `##`, or else in the arguments of a call.
    pieces: FxHashMap<(&'t str, Option<Arguments<'t>>), Position>,
    /// The words in the scope of a local.
    pub(super) words_in_scope: Vec<&'t str>,
}

impl<'t> Survey<'t> {
    pub(super) fn new(plan: &Plan<'t>, project: &'t Project<'_>, extent: &Extent) -> Self {
        let mut survey = Survey::default();
        for &file in &extent.files {
            plan.subject().source.stop_if_cancelled();
            let is_c = project.files[file].id.is_some();
            walk(&project.files[file].text, |token| {
                let position = Position { file, range: token.range };
                survey.macros.add(token, position);
                if extent.scope.is_some() {
                    let is_in_scope = token.is_word() && extent.is_in_scope(position);
                    survey.words_in_scope.extend(is_in_scope.then_some(token.text));
                } else if token.parameter.is_none()
                    && token.text.len() < plan.old.len()
                    && plan.old.contains(token.text)
                {
                    let calls = token.calls.iter().copied().map(Some);
                    for call in calls.chain(token.is_pasted.then_some(None)) {
                        survey.pieces.entry((token.text, call)).or_insert(position);
                    }
                }
                for name in [plan.old, plan.new] {
                    if let Some(form) = token.form_of(name, is_c) {
                        let (owner, calls) = (token.owner, token.calls.to_vec());
                        survey.mentions.push(Mention { name, position, form, owner, calls });
                    }
                }
            });
        }
        survey
    }

    /// Refuses if any definition of a macro quotes or pastes a `changed` word, or pastes the name.
    pub(super) fn check_operators(
        &self,
        plan: &Plan<'_>,
        project: &Project<'_>,
        changed: &[&Mention<'_>],
    ) -> Checked {
        let refuse = |why| Err(RefusalReason::MacroExpansion.saying(why));
        let (old, stays) = (plan.old, !plan.is_macro());
        let uses = [
            (self.macros.quoted(stays), "turns into a string"),
            (self.macros.pasted(stays), "pastes into another name"),
        ];
        for (mention, (operands, effect)) in
            changed.iter().flat_map(|it| uses.iter().map(move |u| (it, u)))
        {
            if let Some(operator) = mention.calls.iter().find_map(|&it| operands.operator_for(it)) {
                let [used, defined] =
                    [mention.position, operator].map(|it| project.whereabouts(it));
                return refuse(format!(
                    "{used} has `{old}`, which the macro on {defined} {effect}"
                ));
            }
        }
        let pasted = self.macros.pasted(true);
        let mut pieces: Vec<_> = self.pieces.iter().collect();
        pieces.retain(|((_, call), _)| call.is_none_or(|it| pasted.operator_for(it).is_some()));
        pieces.sort_by_key(|(_, it)| std::cmp::Reverse((it.file, it.range.start())));
        let pieces = pieces.into_iter().map(|(&(piece, _), &position)| (piece, position)).collect();
        spelled_from(old, &pieces).map_or(Ok(()), |first| {
            refuse(format!(
                "a macro may paste `{old}` together, from {}",
                project.whereabouts(first)
            ))
        })
    }
}
