//! Stand-ins for `std::array::from_fn`. A closure that is not inlined loses its caller's
//! instruction set, and a macro leaves the compiler no choice.

/// `[f(0), f(1), f(2)]`
#[rustfmt::skip]
macro_rules! three {
    (|$i:ident| $element:expr) => {
        [{ let $i = 0usize; $element }, { let $i = 1usize; $element }, { let $i = 2usize; $element }]
    };
}

/// `[f(0), f(1), .., f(8)]`
macro_rules! nine {
    (|$n:ident| $element:expr) => {{
        let [[a, b, c], [d, e, f], [g, h, i]] = three!(|high| three!(|low| {
            let $n = high * 3 + low;
            $element
        }));
        [a, b, c, d, e, f, g, h, i]
    }};
}
