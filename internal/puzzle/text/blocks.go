package text

import (
	"slices"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
)

// lookAhead is how many puzzles of one block are held back to see whether it is
// whole. Past that, the older half is released if the newest sample of them is in
// step. A lost row puts every later puzzle out of step, so the sample vouches
// for all before it.
const (
	lookAhead = 1024
	sample    = 32
)

// A Row is one line of a puzzle that is written as a picture.
type Row struct {
	Line  int
	Cells []Cell
	Fault *puzzle.SyntaxError // the first symbol that could not be read
	// Height is the number of rows in a puzzle with a row like this one.
	Height int
	// Whole says that the line is a puzzle by itself.
	Whole bool
	// Stray says that the line is nothing like a row.
	Stray bool
	// Marked says that the row writes its blanks, and does not leave fields empty.
	Marked bool
	// Style is the format's own note of how the row was written.
	Style int

	bare bool // only separators: a row of blanks, or a spreadsheet's empty line
}

// Rows is a format whose puzzles are a fixed number of rows, or one line.
type Rows interface {
	// Scan fills in the row for a line, appending to its Cells, which start empty.
	// It reports false for a line that is not Content and is no row either.
	Scan(*Line, *Row) bool
	// Assemble makes a puzzle of a Whole row, or of as many rows as its height.
	Assemble([]Row) (puzzle.Puzzle, *puzzle.SyntaxError)
	// Misfit returns the first fault in rows that start a puzzle of the given
	// height but may be too few, or nil.
	Misfit(rows []Row, height int) *puzzle.SyntaxError
	// InStep reports whether the rows of one puzzle seem to belong together.
	InStep([]Row) bool
}

// Blocks returns a parser that divides rows into puzzles. Blank lines and titles
// divide them into blocks. A block that is not a whole number of puzzles is one
// fault, unless the short blocks after it complete it exactly.
func Blocks(format Rows, out *Queue) Parser { return &blocks{format: format, out: out} }

type blocks struct {
	format Rows
	out    *Queue
	row    Row // the one being read

	held    []Row // earlier blocks that wait to be completed, then the open one
	waiting int   // how many of held are in earlier blocks
	missing int   // how many rows those lack
	pieces  int   // how many blocks those are
	gap     int   // blank lines since the last row
	widest  int   // the widest gap among the held rows

	afterWhole bool // the last puzzle in the open block was on one line
	skipping   bool // the rest of the open block belongs to a fault
	marked     bool // this file writes its blanks, so a bare line is no row
}

func (b *blocks) Feed(l *Line) {
	row := &b.row
	*row = Row{Line: l.Number, Cells: row.Cells[:0], bare: l.Kind == Blank}
	switch {
	case row.bare && (b.marked || len(l.Text) == 0) || !b.format.Scan(l, row):
		// Where blank lines come within puzzles, titles come between them. In a file
		// with one after every row, so do wider gaps.
		b.divide()
		if b.gap++; l.Kind == Title && b.pieces > 1 || b.gap > b.widest && b.pieces > 3 {
			b.reject(len(b.held))
		}
	case row.Whole:
		b.End()
		b.afterWhole, b.marked = true, b.marked || row.Marked
		b.held = append(b.held, *row) // spares an allocation
		p, fault := b.format.Assemble(b.held)
		b.out.Put(row.Line, p, fault)
		b.held[0].Cells, b.held = nil, b.held[:0]
	case b.afterWhole && row.Stray:
		b.out.Fail(row.Line, b.fault([]Row{*row}, row.Height))
	case !b.skipping:
		b.hold(row)
	}
}

func (b *blocks) End() {
	b.divide()
	b.reject(len(b.held))
}

// hold adds a row to the open block. It swaps storage with a row that is no
// longer in use, so that a steady stream allocates nothing.
func (b *blocks) hold(row *Row) {
	if row.Marked && !b.marked {
		b.marked = true
		b.dropBare()
	}
	if b.waiting > 0 {
		b.widest = max(b.widest, b.gap)
	}
	b.afterWhole, b.gap = false, 0
	b.held = slices.Grow(b.held, 1)[:len(b.held)+1]
	last := &b.held[len(b.held)-1]
	*last, row.Cells = *row, last.Cells
	if b.waiting > 0 && b.startsAfresh(len(b.held)-b.waiting, last.Height) {
		b.reject(b.waiting)
	}
	if len(b.held)%lookAhead == 0 {
		b.relieve()
	}
}

// startsAfresh reports whether an open block of n rows has nothing to do with the
// waiting ones. It has if it may yet complete them. After several pieces it also
// has if it leaves them nearer to whole, or else a row too many in one band would
// hand the last band on to the next puzzle.
func (b *blocks) startsAfresh(n, height int) bool {
	return n > b.missing && (b.pieces == 1 || n >= min(2*b.missing, height))
}

// dropBare reads the held rows again, with each bare one as a blank line.
func (b *blocks) dropBare() {
	if b.waiting > 0 || !slices.ContainsFunc(b.held, func(r Row) bool { return r.bare }) {
		return
	}
	rows := b.held
	b.held = nil
	for _, row := range rows {
		if row.bare {
			b.divide()
		} else {
			b.hold(&row)
		}
	}
}

// divide ends the open block.
func (b *blocks) divide() {
	b.afterWhole, b.skipping = false, false
	open := b.held[b.waiting:]
	if len(open) == 0 {
		return
	}
	height := usualHeight(b.held)
	if b.waiting == 0 {
		b.held = withoutSpacers(b.held, height)
	}
	switch {
	case len(b.held)%height == 0:
		b.release(len(b.held), height)
	case b.waiting > 0 && len(open) > b.missing:
		b.reject(len(b.held))
	case b.waiting == 0 && !slices.ContainsFunc(b.held, func(r Row) bool { return !r.Stray }):
		b.reject(len(b.held)) // it starts no puzzle, so it must take no rows from the next
	default:
		b.waiting, b.missing = len(b.held), height-len(b.held)%height
		b.pieces++
	}
}

// relieve keeps a very long block from filling memory.
func (b *blocks) relieve() {
	height := usualHeight(b.held)
	if len(b.held) < lookAhead*height {
		return
	}
	inStep := 0
	for rows := range slices.Chunk(b.held[(lookAhead-sample)*height:lookAhead*height], height) {
		if b.format.InStep(rows) {
			inStep++
		}
	}
	if inStep > sample/2 {
		b.release(lookAhead/2*height, height)
		return
	}
	first, last := b.held[0].Line, b.held[len(b.held)-1].Line
	fault := b.misfit(b.held, height)
	if fault == nil {
		fault = Fault(first, 1, "expected puzzles of %d rows", height)
	}
	b.out.Fail(first, Fault(fault.Line, fault.Column,
		"%s; the rows are out of step by line %d, so the block is skipped from line %d to its end", fault.Cause, last, first))
	b.drop(len(b.held))
	b.skipping = true
}

// release turns the first n held rows into puzzles.
func (b *blocks) release(n, height int) {
	for i := 0; i < n; i += height {
		p, fault := b.format.Assemble(b.held[i : i+height])
		b.out.Put(b.held[i].Line, p, fault)
	}
	b.drop(n)
}

// reject turns the first n held rows into one fault.
func (b *blocks) reject(n int) {
	rows := b.held[:n]
	if slices.ContainsFunc(rows, func(r Row) bool { return !r.bare }) {
		b.out.Fail(rows[0].Line, b.fault(rows, usualHeight(rows)))
	}
	b.drop(n)
}

// drop forgets the first n held rows, which include all that were waiting. Rows
// are swapped and not copied, so that no two share storage.
func (b *blocks) drop(n int) {
	for i := n; i < len(b.held) && n > 0; i++ {
		b.held[i-n], b.held[i] = b.held[i], b.held[i-n]
	}
	b.held = b.held[:len(b.held)-n]
	b.waiting, b.missing, b.pieces, b.widest = 0, 0, 0, 0
}

// fault explains rows that are not a whole number of puzzles.
func (b *blocks) fault(rows []Row, height int) *puzzle.SyntaxError {
	first, last := rows[0].Line, rows[len(rows)-1].Line
	fault := b.misfit(rows, height)
	switch {
	case fault == nil:
		return Fault(last, 1, "expected %d rows for each puzzle, found %d from line %d to here", height, len(rows), first)
	case len(rows) > 1:
		return Fault(fault.Line, fault.Column, "%s (lines %d to %d hold %d rows, and a puzzle has %d)",
			fault.Cause, first, last, len(rows), height)
	}
	return fault
}

func (b *blocks) misfit(rows []Row, height int) *puzzle.SyntaxError {
	for part := range slices.Chunk(rows, height) {
		if fault := b.format.Misfit(part, height); fault != nil {
			return fault
		}
	}
	return nil
}

// usualHeight returns the height that most rows ask for, by Boyer and Moore's
// vote, so that one damaged row does not decide it.
func usualHeight(rows []Row) int {
	height, lead := 0, 0
	for i := range rows {
		switch {
		case lead == 0:
			height, lead = rows[i].Height, 1
		case rows[i].Height == height:
			lead++
		default:
			lead--
		}
	}
	return height
}

// withoutSpacers removes a spreadsheet's empty lines from a block in which they
// could also be rows of blanks. It does so only where one stands after, or else
// before, every puzzle, and the other reading does not fit as well.
func withoutSpacers(rows []Row, height int) []Row {
	n, period := len(rows), height+1
	bareFrom := func(first int) bool {
		for i := first; i < n; i += period {
			if !rows[i].bare {
				return false
			}
		}
		return n > height
	}
	after := (n%period == 0 || n%period == height) && bareFrom(height)
	before := (n%period == 0 || n%period == 1) && bareFrom(0)
	if after == before {
		return rows
	}
	kept := make([]Row, 0, n)
	for i, row := range rows {
		if after && i%period != height || before && i%period != 0 {
			kept = append(kept, row)
		}
	}
	return kept
}
