package sudoku

import (
	"math"
	"strings"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/internal/puzzle/text"
)

const (
	classicCells = classic * classic
	// maxBareSide is the widest row that is read without a name line. A line of
	// more cells is a whole puzzle.
	maxBareSide = 64
)

// The bits of a row's style.
const (
	compact = 0
	spaced  = 1 << iota
	separated
	boxed
	hasDot
	hasX
)

// Format is sudoku with no name line: on one line or in rows, 9×9 or larger.
func Format() text.Format {
	digits, numbers := text.Digits(), text.Numbers()
	return text.Format{
		Name: "sudoku",
		Parser: func(out *text.Queue) text.Parser {
			return text.Blocks(&reader{digits: digits, numbers: numbers}, out)
		},
		Resembles: func(l *text.Line) bool {
			var row text.Row
			isRow := (&reader{digits: digits, numbers: numbers}).Scan(l, &row)
			return isRow && len(row.Cells) >= 4 && row.Style&(hasDot|hasX) != hasDot|hasX &&
				4*text.Count(row.Cells, text.Unknown) < len(row.Cells)
		},
	}
}

type reader struct {
	digits, numbers *text.Alphabet
	shapes          puzzle.Cache
	last            puzzle.Puzzle // the blank board last used, which saves a look-up
	lastSide        int
	layouts         map[int]puzzle.Layout // of the 9×9 grid, by style
	oneLine         puzzle.Layout
	values          []int64
}

func (r *reader) Assemble(rows []text.Row) (puzzle.Puzzle, *puzzle.SyntaxError) {
	side := len(rows)
	if rows[0].Whole {
		side = wholeSide(&rows[0])
	}
	if fault := r.Misfit(rows, side); fault != nil {
		return puzzle.Puzzle{}, fault
	}
	if side != r.lastSide {
		r.last = r.shapes.Blank(puzzle.BoardName("sudoku", side), func() (*puzzle.Shape, puzzle.Layout) { return board(side) })
		r.lastSide = side
	}
	p := r.last
	switch {
	case side == classic:
		p.Layout = r.classicLayout(&rows[0])
	case rows[0].Whole:
		p.Layout = text.List{}
	}
	p.Clues = p.Shape.Clues(r.values)
	return p, nil
}

// wholeSide returns the side of the grid that a line comes nearest to filling.
func wholeSide(row *text.Row) int {
	if row.Height == classic {
		return classic
	}
	return min(max(int(math.Round(math.Sqrt(float64(row.Height)))), classic), MaxSide)
}

// Misfit also leaves the rows' values in r.values.
func (r *reader) Misfit(rows []text.Row, side int) (fault *puzzle.SyntaxError) {
	r.values = r.values[:0]
	want, where := side, "in a row"
	if rows[0].Whole {
		want, where = side*side, "on the line"
	}
	styles := compact
	for i := range rows {
		row := &rows[i]
		if row.Fault != nil {
			return row.Fault
		}
		if styles |= row.Style; styles&hasDot != 0 && styles&hasX != 0 {
			return text.Fault(row.Line, 1, "expected blanks as either . or x, found both, as in a magic star")
		}
		cells := trim(row.Cells, want, rows)
		if len(cells) != want {
			fault = text.Miscount(row.Line, cells, want, where)
			if n := len(cells); n < classic && boxHeight(n) > 1 && len(rows) == n {
				fault.Cause += "; a smaller grid needs the line " + puzzle.BoardName("sudoku", n) + " above it"
			}
			return fault
		}
		if r.values, fault = text.AppendValues(r.values, row.Line, cells, side); fault != nil {
			return fault
		}
	}
	return nil
}

// trim removes the empty fields that make a row longer than want, if it is plain
// which they are: both margins, or the only one that every row of the grid has.
func trim(cells []text.Cell, want int, rows []text.Row) []text.Cell {
	extra := len(cells) - want
	if extra <= 0 {
		return cells
	}
	lead, trail := text.Margins(cells)
	if extra == lead+trail {
		return cells[lead : lead+want]
	}
	allLead, allTrail := true, true
	for i := range rows {
		if other := rows[i].Cells; len(other) > 0 {
			allLead = allLead && other[0].Value == text.Empty
			allTrail = allTrail && other[len(other)-1].Value == text.Empty
		}
	}
	switch {
	case trail == len(cells), allTrail && !allLead && extra <= trail:
		return cells[:want]
	case allLead && !allTrail && extra <= lead:
		return cells[extra:]
	}
	return cells
}

// InStep reports whether the rows can be read and no box repeats a clue. Rows
// from two puzzles, or a band astray, nearly always do.
func (r *reader) InStep(rows []text.Row) bool {
	side := len(rows)
	if r.Misfit(rows, side) != nil {
		return false
	}
	boxes := Rules{Side: side, BoxHeight: boxHeight(side)}.boxes()
	inBox, inColumn := make([]uint64, side), make([]uint64, side)
	for cell, v := range r.values {
		if v == 0 {
			continue
		}
		bit, box, column := uint64(1)<<(v-1), &inBox[boxes[cell]], &inColumn[cell%side]
		if (*box|*column)&bit != 0 {
			return false
		}
		*box, *column = *box|bit, *column|bit
	}
	return true
}

// classicLayout returns the layout of a 9×9 grid that starts with the given row.
func (r *reader) classicLayout(row *text.Row) puzzle.Layout {
	if row.Whole {
		if r.oneLine == nil {
			r.oneLine = oneLineLayout()
		}
		return r.oneLine
	}
	s := row.Style & (spaced | boxed)
	if row.Style&separated != 0 {
		s = compact
	}
	if r.layouts[s] == nil {
		line, ruling := "?????????\n", ""
		switch s {
		case spaced:
			line = "? ? ? ? ? ? ? ? ?\n"
		case boxed:
			line, ruling = "???|???|???\n", "---+---+---\n"
		case spaced | boxed:
			line, ruling = "? ? ? | ? ? ? | ? ? ?\n", "------+-------+------\n"
		}
		band := strings.Repeat(strings.ReplaceAll(line, "?", text.Slot), 3)
		if r.layouts == nil {
			r.layouts = map[int]puzzle.Layout{}
		}
		r.layouts[s] = text.NewTemplate(band+ruling+band+ruling+band, 1)
	}
	return r.layouts[s]
}
