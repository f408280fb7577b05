//! Branchless: count from the goal backwards, and let zeros stand in for every test.
//!
//! The paths from a cell are the sum of two entries of a table. The table has a margin of zeros,
//! so a jump off the board adds nothing, and a 0 lands on its own entry, which is still zero. No
//! branch is left that depends on a digit, so the processor has nothing to guess wrong.
//!
//! It then spends its time waiting for the sum that it has just stored. Four rows are therefore
//! swept side by side, so that there is always another sum to get on with.
//!
//! The goal's 0 adds its own entry twice, which doubles every count. Sums may also wrap where no
//! path arrives. Neither does harm: twice the answer is right modulo 2⁶⁴, and less than 2⁶⁴.
//!
//! O(N²) time and space.

use std::array;

use crate::Board;
use crate::input::SIZES;

const MOST: usize = *SIZES.end();
/// A power of two above any digit. Taking a digit modulo this costs one instruction, and shows the
/// compiler that no index needs a bounds check.
const MARGIN: usize = 16;
const WIDTH: usize = MOST + MARGIN;
const BAND: usize = 4;

/// The number of paths from the start to the goal.
pub fn count_paths(board: &Board) -> u64 {
    let size = board.size().min(MOST);
    let mut paths = vec![0; (size + BAND + MARGIN) * WIDTH];
    paths[(size - 1) * WIDTH + size - 1] = 1;
    for top in (0..size).step_by(BAND).rev() {
        let digits = array::from_fn(|row| board.digits.rows().nth(top + row).unwrap_or(&[0; MOST]));
        sweep(digits, size, &mut paths[top * WIDTH..][..(BAND + MARGIN) * WIDTH]);
    }
    paths[0] / 2
}

/// Fills the first rows of `paths`, from right to left.
fn sweep(digits: [&[u8]; BAND], size: usize, paths: &mut [u64]) {
    let digits = digits.map(|row| &row[..size]);
    for column in (0..size).rev() {
        for row in (0..BAND).rev() {
            let (here, jump) = (row * WIDTH + column, usize::from(digits[row][column]) % MARGIN);
            paths[here] = paths[here + jump].wrapping_add(paths[here + jump * WIDTH]);
        }
    }
}
