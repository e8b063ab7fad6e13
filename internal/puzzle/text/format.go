package text

import (
	"io"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
)

// A Format is a way of writing puzzles. It has either Parser or ReadWhole.
type Format struct {
	Name string
	// Parser returns a parser that puts what it reads on out.
	Parser func(out *Queue) Parser
	// ReadWhole reads a file that is a single puzzle.
	ReadWhole func(io.Reader) (puzzle.Puzzle, error)
	// Claims, if not nil, reports a line that can belong to no other format.
	Claims func(*Line) bool
	// Resembles, if not nil, reports a line that was probably meant for this
	// format. It decides whose messages a file gets when nothing in it is readable.
	Resembles func(*Line) bool
}

// A Parser reads one format.
type Parser interface {
	// Feed takes the next line, unless that is an Aside. It keeps no part of it.
	Feed(*Line)
	// End says that there are no more lines.
	End()
}

// A Queue holds the puzzles and faults that have been read but not yet asked for.
type Queue struct {
	items    []item
	head     int
	readable bool
}

type item struct {
	puzzle puzzle.Puzzle
	fault  *puzzle.SyntaxError
}

// Put adds the fault if there is one, and otherwise the puzzle. Either starts on
// the given line.
func (q *Queue) Put(start int, p puzzle.Puzzle, fault *puzzle.SyntaxError) {
	if p.Line = start; fault != nil {
		p, fault.Start = puzzle.Puzzle{}, start
	}
	q.items = append(q.items, item{p, fault})
	q.readable = q.readable || fault == nil
}

// Fail adds a fault in a puzzle that starts on the given line.
func (q *Queue) Fail(start int, fault *puzzle.SyntaxError) { q.Put(start, puzzle.Puzzle{}, fault) }

// Readable reports whether a puzzle has ever been put on q.
func (q *Queue) Readable() bool { return q.readable }

// Empty reports whether there is nothing to take.
func (q *Queue) Empty() bool { return len(q.items) == 0 }

// Take removes the oldest puzzle or fault. The queue must not be empty.
func (q *Queue) Take() (puzzle.Puzzle, error) {
	it := q.items[q.head]
	if q.head++; q.head == len(q.items) {
		q.items, q.head = q.items[:0], 0
	}
	if it.fault != nil {
		return it.puzzle, it.fault
	}
	return it.puzzle, nil
}

// A LineReader reads a puzzle that is written on one line.
type LineReader func(*Line, *puzzle.Cache) (puzzle.Puzzle, *puzzle.SyntaxError)

// EachLine makes the parsers of a format that has one puzzle on each line.
func EachLine(read LineReader) func(*Queue) Parser {
	return func(out *Queue) Parser { return &lineParser{read: read, out: out} }
}

type lineParser struct {
	read   LineReader
	out    *Queue
	shapes puzzle.Cache
}

func (p *lineParser) Feed(l *Line) {
	if l.Kind == Content {
		read, fault := p.read(l, &p.shapes)
		p.out.Put(l.Number, read, fault)
	}
}

func (*lineParser) End() {}
