//! The usual forms of proconio's `input!`.

use std::str::FromStr;

pub use crate::bundled_input as input;

pub trait Readable {
    type Output;
    fn of(token: &str) -> Self::Output;
}

impl<T: FromStr> Readable for T {
    type Output = T;
    fn of(token: &str) -> T {
        T::from_str(token).ok().unwrap()
    }
}

pub mod marker {
    macro_rules! marker {
        ($name:ident, $output:ty, $convert:expr) => {
            pub enum $name {}
            impl super::Readable for $name {
                type Output = $output;
                fn of(token: &str) -> $output {
                    let convert: fn(&str) -> $output = $convert;
                    convert(token)
                }
            }
        };
    }
    marker!(Chars, Vec<char>, |token| token.chars().collect());
    marker!(Bytes, Vec<u8>, |token| token.bytes().collect());
    marker!(Usize1, usize, |token| token.parse::<usize>().unwrap() - 1);
    marker!(Isize1, isize, |token| token.parse::<isize>().unwrap() - 1);
}

#[macro_export]
macro_rules! bundled_input {
    (from $source:expr, $($rest:tt)*) => {
        let mut source = $source;
        $crate::bundled_input! { @names source [] $($rest)* }
    };
    (@names $source:ident [] $(,)?) => {};
    (@names $source:ident [] mut $($rest:tt)*) => {
        $crate::bundled_input! { @names $source [mut] $($rest)* }
    };
        (@names $source:ident [$($mutable:tt)?] $name:tt : with $read:expr $(, $($rest:tt)*)?) => {
        let $($mutable)? $name = ($read)(&mut *$source);
        $crate::bundled_input! { @names $source [] $($($rest)*)? }
    };
    (@names $source:ident [$($mutable:tt)?] $name:tt : $($kind:ident)::+ $(, $($rest:tt)*)?) => {
        let $($mutable)? $name = $crate::bundled_input!(@value $source $($kind)::+);
        $crate::bundled_input! { @names $source [] $($($rest)*)? }
    };
    (@names $source:ident [$($mutable:tt)?] $name:tt : $kind:tt $(, $($rest:tt)*)?) => {
        let $($mutable)? $name = $crate::bundled_input!(@value $source $kind);
        $crate::bundled_input! { @names $source [] $($($rest)*)? }
    };
    (@value $source:ident [$kind:tt; $length:expr]) => {
        (0..$length).map(|_| $crate::bundled_input!(@value $source $kind)).collect::<Vec<_>>()
    };
    (@value $source:ident [$($kind:ident)::+; $length:expr]) => {
        (0..$length).map(|_| $crate::bundled_input!(@value $source $($kind)::+)).collect::<Vec<_>>()
    };
    (@value $source:ident [$kind:tt]) => {{
        let length = $crate::bundled_input!(@value $source usize);
        $crate::bundled_input!(@value $source [$kind; length])
    }};
    (@value $source:ident ($($kind:tt),* $(,)?)) => {
        ($($crate::bundled_input!(@value $source $kind),)*)
    };
    (@value $source:ident $kind:ty) => {
        <$kind as $crate::proconio::Readable>::of($source.0.next().unwrap())
    };
}
