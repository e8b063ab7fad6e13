package text

import (
	"strconv"
	"strings"
)

// Slot stands for a cell's character in the pattern of a Template.
const Slot = "\x00"

// A Template is a layout made of fixed text with slots for the cells.
type Template struct {
	text    []byte
	ends    []int // just past each cell's last character
	symbols string
}

// NewTemplate returns the layout that writes the cells as numbers in place of
// the slots in pattern. Each cell takes width slots, and is set to the right.
func NewTemplate(pattern string, width int) *Template {
	t := &Template{text: []byte(pattern), symbols: ".123456789"}
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == Slot[0] {
			copy(t.text[i:i+width], strings.Repeat(" ", width))
			i += width - 1
			t.ends = append(t.ends, i+1)
		}
	}
	return t
}

// NewSymbolTemplate returns the layout that writes the value v as symbols[v], in
// one slot of pattern.
func NewSymbolTemplate(pattern, symbols string) *Template {
	t := NewTemplate(pattern, 1)
	t.symbols = symbols
	return t
}

// Centred returns the layout of rows with the given numbers of cells, one above
// the middle of the other, for values up to top.
func Centred(rows []int, top int) *Template {
	width, widest, ragged := Width(top), 0, false
	for _, n := range rows {
		widest, ragged = max(widest, n), ragged || n != rows[0]
	}
	gap := " "
	if ragged && width%2 == 0 { // half a step must be a whole number of characters
		gap = "  "
	}
	var pattern strings.Builder
	for _, n := range rows {
		pattern.WriteString(strings.Repeat(" ", (widest-n)*(width+len(gap))/2))
		pattern.WriteString(strings.Repeat(gap+strings.Repeat(Slot, width), n)[len(gap):] + "\n")
	}
	return NewTemplate(pattern.String(), width)
}

// Width returns the number of digits in top.
func Width(top int) int { return len(strconv.Itoa(top)) }

// Append appends the cells, and a final newline.
func (t *Template) Append(text []byte, cells []int64) []byte {
	text = append(text, t.text...)
	out := text[len(text)-len(t.text):]
	for i, end := range t.ends {
		v := cells[i]
		if v < int64(len(t.symbols)) {
			out[end-1] = t.symbols[v]
			continue
		}
		for ; v > 0; v, end = v/10, end-1 {
			out[end-1] = '0' + byte(v%10)
		}
	}
	return text
}

// Symbol returns how a value is written.
func (t *Template) Symbol(value int64) string {
	if 0 < value && value < int64(len(t.symbols)) {
		return t.symbols[value : value+1]
	}
	return strconv.FormatInt(value, 10)
}

// Decimal gives a layout the Symbol method of one that writes numbers.
type Decimal struct{}

// Symbol returns the value in decimal.
func (Decimal) Symbol(value int64) string { return strconv.FormatInt(value, 10) }

// List is the layout of numbers on one line, a space apart.
type List struct{ Decimal }

// Append appends the cells, and a final newline.
func (List) Append(text []byte, cells []int64) []byte {
	for i, v := range cells {
		if i > 0 {
			text = append(text, ' ')
		}
		if v == 0 {
			text = append(text, '.')
		} else {
			text = strconv.AppendInt(text, v, 10)
		}
	}
	return append(text, '\n')
}
