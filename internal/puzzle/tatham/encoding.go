package tatham

import (
	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/internal/puzzle/grid"
	"github.com/hexagram-cp/hexagram/internal/puzzle/text"
)

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' }

// numbers reads a grid of n cells by rows: a number up to top fills a cell, a to z
// skip 1 to 26 cells, and _ separates numbers. A skipped cell is 0.
func (d *id) numbers(n int, what string, top int64) []int64 {
	var cells []int64
	for {
		at := d.Offset()
		switch b := d.Peek(); {
		case b == '_':
			d.Skip(1)
		case isLetter(b):
			d.Skip(1)
			cells = append(cells, make([]int64, b-'a'+1)...)
		case text.IsDigit(b):
			cells = append(cells, d.Number(what, 1, top))
		case len(cells) == n:
			return cells
		case b == ',' || b == ';' || b == '\t' || len(d.Rest()) == 0:
			d.Fail(at, "expected %d cells, found %d", n, len(cells))
		default:
			d.Unexpected("a number, a letter or _")
		}
		if len(cells) > n {
			d.Fail(at, "expected %d cells, found more", n)
		}
		if d.Fault() != nil {
			return nil
		}
	}
}

// neighbours returns the ith pair of neighbouring cells: first those side by
// side, by rows, and then those one above the other, by columns.
func neighbours(side, i int) (a, b int) {
	line, step := i/(side-1), i%(side-1)
	if line < side {
		return line*side + step, line*side + step + 1
	}
	a = step*side + line - side
	return a, a + side
}

// walls reads which pairs of neighbours have a wall between them. A character
// stands for so many pairs without one (_ is 0, a is 1) and then a wall, but z is
// 25 without and no wall. An imaginary wall ends the list. If counted is set, a
// number after a character says how many times it stands.
func (d *id) walls(pairs int, counted bool) []bool {
	var walled []bool
	for len(walled) <= pairs && d.Fault() == nil {
		at, b := d.Offset(), d.Peek()
		if b != '_' && !isLetter(b) {
			d.Unexpected("a letter or _ for the remaining walls")
			break
		}
		d.Skip(1)
		run := []bool{true}
		if b == 'z' {
			run = make([]bool, 'z'-'a')
		} else if b != '_' {
			run = append(make([]bool, b-'a'+1), true)
		}
		copies := int64(1)
		if counted && text.IsDigit(d.Peek()) {
			copies = d.Number("a count of copies", 1, int64(pairs+1))
		}
		for ; copies > 0; copies-- {
			walled = append(walled, run...)
		}
		if len(walled) > pairs+1 || len(walled) == pairs+1 && !walled[pairs] {
			d.Fail(at, "expected walls for %d pairs of neighbours, found more", pairs)
		}
	}
	return walled
}

// partition reads walls, and returns the parts that they enclose, or nil after a
// fault.
func (d *id) partition(side int, counted bool) grid.Partition {
	start, pairs := d.Offset(), 2*side*(side-1)
	walled := d.walls(pairs, counted)
	if d.Fault() != nil {
		return nil
	}
	open := map[[2]int]bool{}
	for i := range pairs {
		a, b := neighbours(side, i)
		open[[2]int{a, b}] = !walled[i]
	}
	parts := grid.Grid(side).Connect(func(a, b int) bool { return open[[2]int{a, b}] })
	for i := range pairs {
		if a, b := neighbours(side, i); walled[i] && parts[a] == parts[b] {
			d.Fail(start, "expected walls around regions, found one inside the region that has %s", place(side, a))
			return nil
		}
	}
	return parts
}

func place(side, cell int) string { return puzzle.Place(cell/side, "column", cell%side) }
