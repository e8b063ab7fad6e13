// Package latin is the Latin square: 1 to N once in each row and column.
package latin

import (
	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/internal/puzzle/grid"
)

// Family describes the boards latin:N.
func Family() puzzle.Family {
	return puzzle.Family{Name: "latin", MinSize: 1, MaxSize: 144, Generated: true, Board: board}
}

func board(n int) (*puzzle.Shape, puzzle.Layout) {
	g := grid.Grid(n)
	return g.Latin(puzzle.BoardName("latin", n)), g.Layout(n)
}
