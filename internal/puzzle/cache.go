package puzzle

// cacheCapacity bounds a Cache, in cells. Each shape costs cacheOverhead more.
const (
	cacheCapacity = 1 << 14
	cacheOverhead = 16
)

// A Cache lets the puzzles of one shape share it. When it is full it starts
// afresh, so a file of ever new shapes is read in flat memory. The zero Cache is
// ready to use.
type Cache struct {
	blanks map[string]Puzzle
	cost   int
}

// Blank returns the shape and layout that key stands for, as a puzzle without
// clues. It calls build unless it remembers them.
func (c *Cache) Blank(key string, build func() (*Shape, Layout)) Puzzle {
	p, ok := c.blanks[key]
	if ok {
		return p
	}
	p.Shape, p.Layout = build()
	if c.blanks == nil || c.cost > cacheCapacity {
		c.blanks, c.cost = map[string]Puzzle{}, 0
	}
	c.blanks[key] = p
	c.cost += max(len(p.Shape.Model.Variables()), len(key)/cacheOverhead) + cacheOverhead
	return p
}
