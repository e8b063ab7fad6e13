package text

import (
	"bytes"
	"strings"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
)

// A Cursor steps through a line, taking letters in either case. After its first
// fault it stands at the end and reads nothing, so a caller can check once.
type Cursor struct {
	line    *Line
	at, end int
	fault   *puzzle.SyntaxError
}

// NewCursor returns a cursor over the line's Field.
func NewCursor(l *Line) *Cursor {
	field, offset := l.Field()
	return &Cursor{line: l, at: offset, end: offset + len(field)}
}

// Offset returns the cursor's place in the line, in bytes.
func (c *Cursor) Offset() int { return c.at }

// Rest returns what is left to read.
func (c *Cursor) Rest() []byte { return c.line.Text[c.at:c.end] }

// Peek returns the next byte, in lower case, or 0 at the end.
func (c *Cursor) Peek() byte {
	if c.at == c.end {
		return 0
	}
	b := c.line.Text[c.at]
	if 'A' <= b && b <= 'Z' {
		b += 'a' - 'A'
	}
	return b
}

// Skip steps over n bytes, which must be there.
func (c *Cursor) Skip(n int) { c.at += n }

// SkipAny steps over any of the given bytes.
func (c *Cursor) SkipAny(set string) {
	for strings.IndexByte(set, c.Peek()) >= 0 {
		c.at++
	}
}

// Accept steps over s if that comes next, and reports whether it did.
func (c *Cursor) Accept(s string) bool {
	rest := c.Rest()
	if len(rest) < len(s) || !bytes.EqualFold(rest[:len(s)], []byte(s)) {
		return false
	}
	c.at += len(s)
	return true
}

// Expect steps over s, or fails with the words for what should come next.
func (c *Cursor) Expect(s, expected string) {
	if !c.Accept(s) {
		c.Unexpected(expected)
	}
}

// ExpectEnd fails unless all has been read.
func (c *Cursor) ExpectEnd(after string) {
	if c.at != c.end {
		c.Unexpected("the end of the line after " + after)
	}
}

// Number reads a number from lo to hi, where hi is below 2⁵⁹. After a fault it
// returns lo.
func (c *Cursor) Number(what string, lo, hi int64) int64 {
	start, n := c.at, int64(0)
	for ; IsDigit(c.Peek()); c.at++ {
		n = min(10*n+int64(c.Peek()-'0'), hi+1)
	}
	switch {
	case c.at == start:
		c.Unexpected(what)
	case n < lo || n > hi:
		c.Fail(start, "expected %s from %d to the limit of %d, found %.20s", what, lo, hi, c.line.Text[start:c.at])
	default:
		return n
	}
	return lo
}

// Unexpected fails because something else should come next.
func (c *Cursor) Unexpected(expected string) {
	if c.fault == nil {
		c.fault, c.at = c.line.Unexpected(c.at, expected), c.end
	}
}

// Fail fails at an offset in the line.
func (c *Cursor) Fail(offset int, format string, args ...any) {
	if c.fault == nil {
		c.fault, c.at = c.line.Fault(offset, format, args...), c.end
	}
}

// Fault returns the first fault, or nil.
func (c *Cursor) Fault() *puzzle.SyntaxError { return c.fault }
