//! The places in memory that a summary tells of: globals, and what an input points to.

use sema_hir::{Name, Type};

use crate::graph::{Exit, Graph, NodeId, Operation, VariableId};
use crate::scalar::Scalar;
use crate::source::Source;
use crate::summary::Use;

const MOST_GLOBALS: usize = 4;
const MOST_PLACES: usize = 10;

/// With the type of its structure.
type Member = (Name, Type);

/// It holds one number or pointer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) home: Home,
    pub(crate) scalar: Scalar,
    /// Some path assigns to it.
    pub(crate) is_assigned: bool,
    pub(crate) usage: Use,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Home {
    Global(Name),
    /// `*input` or `input->member`.
    Behind {
        input: usize,
        member: Option<Member>,
        ty: Type,
    },
}

/// Those of `graph`, and for each input whether it is confined to them.
pub(crate) fn of(
    source: &Source<'_>,
    graph: &Graph<'_>,
    parameters: &[VariableId],
) -> (Vec<Place>, Vec<bool>) {
    let globals = &graph.globals[..graph.globals.len().min(MOST_GLOBALS)];
    let mut places = Vec::from_iter(globals.iter().map(|(name, id)| Place {
        home: Home::Global(name.clone()),
        scalar: graph.variables[*id].scalar,
        is_assigned: graph.variables[*id].writes > 0,
        usage: Use::default(),
    }));
    let inputs = Vec::from_iter(parameters.iter().copied().chain(globals.iter().map(|it| it.1)));
    let input_in = |node: NodeId| {
        let Operation::Read(id) = graph.nodes[node].operation else { return None };
        let is_fixed = graph.variables[id].writes == 0 && !graph.variables[id].is_addressed;
        inputs.iter().position(|&it| it == id).filter(|_| is_fixed)
    };
    // How often each input is read, less how often it is only tested or leads to a place.
    let mut other_uses = vec![0; inputs.len()];
    for (id, node) in graph.nodes.iter() {
        input_in(id).into_iter().for_each(|input| other_uses[input] += 1);
        let Some((pointer, member, ty)) = direct_access(source, graph, id) else { continue };
        let Some(input) = input_in(pointer) else { continue };
        let home = Home::Behind { input, member, ty };
        let is_assigned = !matches!(node.operation, Operation::Load { .. });
        if let Some(place) = places.iter_mut().find(|it| it.home == home) {
            place.is_assigned |= is_assigned;
        } else if places.len() < MOST_PLACES {
            places.push(Place { home, scalar: node.scalar, is_assigned, usage: Use::default() });
        } else {
            continue;
        }
        other_uses[input] -= 1;
    }
    for block in &graph.blocks {
        if let Exit::Branch { test, .. } = block.exit {
            let is_constant = |node: NodeId| graph.constant_in(node).is_some();
            let subject = graph
                .comparison_of(test)
                .filter(|it| is_constant(it.1[1]))
                .map_or(test.node, |it| it.1[0]);
            input_in(subject).into_iter().for_each(|input| other_uses[input] -= 1);
        }
    }
    let has_place = |input| places.iter().any(|it| it.is_behind(input));
    let confined =
        (0..inputs.len()).map(|input| other_uses[input] == 0 && has_place(input)).collect();
    (places, confined)
}

impl Place {
    pub(crate) fn is_behind(&self, position: usize) -> bool {
        matches!(self.home, Home::Behind { input, .. } if input == position)
    }
}

/// For a node that reads or writes `*pointer` or `pointer->member`.
fn direct_access(
    source: &Source<'_>,
    graph: &Graph<'_>,
    id: NodeId,
) -> Option<(NodeId, Option<Member>, Type)> {
    let node = &graph.nodes[id];
    let (Operation::Load { address, ty }
    | Operation::Store { address, ty, .. }
    | Operation::Modify { address, ty, .. }) = node.operation
    else {
        return None;
    };
    let (whole, member) = match graph.nodes[address].operation {
        Operation::Member { record, name, is_in_union: false, types, .. } => {
            (record, Some((source.member_name(name?)?.clone(), types[0])))
        }
        _ => (address, None),
    };
    let Operation::Dereference { pointer, index: None, .. } = graph.nodes[whole].operation else {
        return None;
    };
    (node.scalar != Scalar::Other && node.scalar == Scalar::of(ty)).then_some((pointer, member, ty))
}
