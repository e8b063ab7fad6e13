// Package queens is the puzzle of N queens that do not attack one another. Each
// row is one cell, which holds the column of its queen.
package queens

import (
	"strconv"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/internal/puzzle/grid"
	"github.com/hexagram-cp/hexagram/internal/puzzle/text"
	"github.com/hexagram-cp/hexagram/model"
)

// maxChequered is the largest board drawn with dark squares, whose number grows
// as the square of the puzzle's size.
const maxChequered = 100

// Family describes the boards queens:N.
func Family() puzzle.Family {
	return puzzle.Family{Name: "queens", MinSize: 1, MaxSize: 2_000, Board: board}
}

func board(n int) (*puzzle.Shape, puzzle.Layout) {
	s := puzzle.NewShape(puzzle.BoardName("queens", n))
	var columns, rising, falling []model.Operand
	for i := range int64(n) {
		row := strconv.FormatInt(i+1, 10)
		q := s.AddCell("r"+row, "row "+row, model.Range(1, int64(n)))
		columns, rising, falling = append(columns, q), append(rising, q.Plus(i)), append(falling, q.Plus(-i))
	}
	s.Model.AddLabeled("one queen in each column", model.AllDifferent(columns...))
	s.Model.AddLabeled("no two queens on a rising diagonal", model.AllDifferent(rising...))
	s.Model.AddLabeled("no two queens on a falling diagonal", model.AllDifferent(falling...))
	s.Picture = func() *puzzle.Picture { return picture(n) }
	return s, text.List{}
}

func picture(n int) *puzzle.Picture {
	g, p := grid.Grid(n), new(puzzle.Picture)
	if n <= maxChequered {
		p.Paths = g.Shaded(func(row, column int) bool { return (row+column)%2 == 1 }).Paths
	} else {
		grid.Rule(p, n, n)
	}
	p.Queen = func(row int, column int64) puzzle.Point { return g.Centre(row*n + int(column) - 1) }
	return p
}
