//! Numbers that keep chunks in order, with gaps between them for those that are yet to come.

/// Compares as the chunks of one file lie. It stays the same while others come and go, unless a gap
/// near it fills up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order(u64);

impl Order {
    /// Before every chunk.
    pub const START: Order = Order(0);
    /// After every chunk.
    pub const END: Order = Order(u64::MAX);
}

/// Ascending orders strictly inside `room`. Those that are `kept` stay as far as they ascend, and the
/// rest share the gaps. None if a gap is too small.
pub(super) fn fill(
    kept: impl Iterator<Item = Option<Order>>,
    (mut low, high): (Order, Order),
) -> Option<Vec<Order>> {
    let (mut orders, mut waiting) = (Vec::new(), 0);
    for order in kept.chain([Some(high)]) {
        let Some(order) = order.filter(|&order| order > low) else {
            waiting += 1;
            continue;
        };
        let step = Some((order.0 - low.0) / (waiting + 1)).filter(|&step| step > 0)?;
        orders.extend((1..=waiting).map(|count| Order(low.0 + count * step)));
        orders.push(order);
        (low, waiting) = (order, 0);
    }
    orders.pop();
    Some(orders)
}

/// A longer run must get wider gaps, so that the cost of spreading it is paid for before the next time.
pub(super) fn is_ample((low, high): (Order, Order), count: usize) -> bool {
    const LEAST_GAP: u128 = 1 << 16;
    u128::from(high.0 - low.0) >= LEAST_GAP * (count as u128 + 1).pow(2)
}
