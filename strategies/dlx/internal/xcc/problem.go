// Package xcc solves exact cover with colours by dancing links (Knuth, The Art
// of Computer Programming 7.2.2.1). It knows nothing of models.
//
// A cover is a set of options that holds each primary item exactly once and each
// secondary item at most once, except that options may share a coloured item if
// they all give it the same colour.
package xcc

import "slices"

// MaxNodes is the size of the largest problem that can be linked.
const MaxNodes = unforced - 1

// blockSize is the number of entries in a full block.
const blockSize = 1 << 14

// An Item is something to cover. Items are numbered from 0.
type Item int32

// An Option is a set of items. Options are numbered from 0, and the search tries
// them in that order.
type Option int32

// A Kind says how an item may be covered.
type Kind uint8

// The kinds of item.
const (
	// Choice is a primary item on which the search may branch.
	Choice Kind = iota
	// Implied is a primary item on which it never does. Once every Choice is
	// covered, forced moves must be enough to cover it, or to fail.
	Implied
	// Secondary is an item that need not be covered.
	Secondary
	// Off and On are the two colours of one secondary item. Each has an Item of
	// its own, and On directly follows Off.
	Off
	On
)

// Primary reports whether an item of kind k must be covered.
func (k Kind) Primary() bool { return k <= Implied }

// A Problem is a set of items and options under construction. The zero Problem
// is empty.
type Problem struct {
	kinds    []Kind
	blames   []Blame // by item; empty unless it is Implied
	suspects []Item  // the storage of all blames
	options  int
	// The entries are kept in blocks, so that growing never copies many at once.
	full [][]entry // of blockSize each
	last []entry
}

// A Blame lists the Choice items to which the search is drawn when an Implied item
// runs out of options.
type Blame struct{ from, to int32 }

// An entry says that an option holds an item.
type entry struct {
	option Option
	item   Item
}

// NewItem adds an item of kind Choice or Secondary.
func (p *Problem) NewItem(k Kind) Item { return p.newItem(k, Blame{}) }

// NewBlame returns a Blame of the given items.
func (p *Problem) NewBlame(suspects ...Item) Blame {
	p.suspects = append(p.suspects, suspects...)
	return Blame{int32(len(p.suspects) - len(suspects)), int32(len(p.suspects))}
}

// NewImplied adds an Implied item.
func (p *Problem) NewImplied(b Blame) Item { return p.newItem(Implied, b) }

// NewColoured adds a coloured item, and returns its two colours.
func (p *Problem) NewColoured() (off, on Item) { return p.NewItem(Off), p.NewItem(On) }

func (p *Problem) newItem(k Kind, b Blame) Item {
	p.kinds, p.blames = append(p.kinds, k), append(p.blames, b)
	return Item(len(p.kinds) - 1)
}

// NewOption adds an option. In the end it must hold a primary item.
func (p *Problem) NewOption(items ...Item) Option {
	o := Option(p.options)
	p.options++
	for _, i := range items {
		p.Add(o, i)
	}
	return o
}

// Add puts an item in an option that does not hold it yet.
func (p *Problem) Add(o Option, i Item) {
	if len(p.last) == blockSize {
		p.full, p.last = append(p.full, p.last), make([]entry, 0, blockSize)
	}
	p.last = append(p.last, entry{o, i})
}

// Kinds returns the kind of each item. The slice is shared.
func (p *Problem) Kinds() []Kind { return p.kinds }

// Options returns the number of options.
func (p *Problem) Options() int { return p.options }

// Nodes returns the size of p when linked: a node for each item, and one for
// each item of each option.
func (p *Problem) Nodes() int { return len(p.kinds) + len(p.full)*blockSize + len(p.last) }

// Rows returns the items of every option, in the order added: those of option o
// are items[starts[o]:starts[o+1]]. It gives up with the first error of stop.
func (p *Problem) Rows(stop func() error) (items []Item, starts []int32, err error) {
	// Count option o at starts[o+2]. Added up, starts[o+1] is then its first place,
	// and moves on to its end as it is filled.
	starts = make([]int32, p.options+2)
	if err := p.eachEntry(stop, func(e entry) { starts[e.option+2]++ }); err != nil {
		return nil, nil, err
	}
	for o := range p.options {
		starts[o+2] += starts[o+1]
	}
	items = make([]Item, starts[p.options+1])
	err = p.eachEntry(stop, func(e entry) {
		items[starts[e.option+1]] = e.item
		starts[e.option+1]++
	})
	return items, starts[:p.options+1], err
}

func (p *Problem) eachEntry(stop func() error, visit func(entry)) error {
	for _, block := range append(slices.Clip(p.full), p.last) {
		if err := stop(); err != nil {
			return err
		}
		for _, e := range block {
			visit(e)
		}
	}
	return nil
}
