package catalog

import (
	"errors"
	"fmt"
	"io"

	"github.com/hexagram-cp/hexagram/internal/puzzle/text"
)

// How far detection looks for a readable puzzle. Until it ends, the input and
// every format's complaints about it are kept.
const (
	maxDetectLines = 100_000 // of content
	maxDetectBytes = 32 << 20
)

// A trial is one format's attempt at the start of the input.
type trial struct {
	format    text.Format
	parser    text.Parser
	queue     text.Queue
	resembled int // lines
}

func newTrial(f text.Format) *trial {
	t := &trial{format: f}
	if f.Parser != nil {
		t.parser = f.Parser(&t.queue)
	}
	return t
}

// feed reports whether the input is now known to be in the trial's format.
func (t *trial) feed(line *text.Line) bool {
	if line.Kind == text.Aside {
		return false
	}
	if t.parser != nil {
		t.parser.Feed(line)
	}
	if line.Kind != text.Blank && t.format.Resembles != nil && t.format.Resembles(line) {
		t.resembled++
	}
	return t.queue.Readable() || t.claims(line)
}

func (t *trial) claims(line *text.Line) bool { return t.format.Claims != nil && t.format.Claims(line) }

// detect feeds the input to every format at once, and adopts the first that reads
// a puzzle.
func (r *Reader) detect(candidates []text.Format) error {
	trials := make([]*trial, len(candidates))
	for i, f := range candidates {
		trials[i] = newTrial(f)
	}
	content := 0
	for content < maxDetectLines && r.scanner.Offset() <= maxDetectBytes {
		line, err := r.nextLine(false)
		if errors.Is(err, io.EOF) {
			r.err = err
			break
		}
		for _, t := range trials {
			// The limit on a line's length does not bind a format that is read whole.
			if err == nil && t.feed(line) || errors.Is(err, text.ErrLongLine) && t.parser == nil && t.claims(line) {
				r.adopt(t)
				return nil
			}
		}
		if err != nil {
			return err
		}
		if line.Kind == text.Content {
			content++
		}
	}
	return r.settle(trials, content)
}

// settle chooses a format when the input or the look at it has ended. If no
// puzzle is readable, the format that at least half the lines resemble can best
// say what is wrong.
func (r *Reader) settle(trials []*trial, content int) error {
	best, atEnd := trials[0], r.err != nil
	for _, t := range trials {
		if t.parser != nil && atEnd {
			t.parser.End()
		}
		if t.queue.Readable() {
			r.adopt(t)
			return nil
		}
		if t.resembled > best.resembled {
			best = t
		}
	}
	switch {
	case best.resembled > 0 && 2*best.resembled >= content:
		r.adopt(best)
		return nil
	case !atEnd:
		return refusal(fmt.Sprintf("there is no puzzle within the limit of the first %d lines or %d MiB", maxDetectLines, maxDetectBytes>>20))
	case content == 0:
		return refusal(noPuzzle)
	}
	return refusal("the input is in no known format")
}
