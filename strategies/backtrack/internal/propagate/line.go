package propagate

import "math/bits"

// A line is a total whose cells are known to differ, but that has too many sets
// of values to be a cage. It is domain consistent with up to three cells open.
// With more it narrows bounds, knowing that no two cells can share an extreme.
type line struct{ total }

func (p *line) propagate(s *store) outcome {
	var open [maxShortSum]*variable
	var offered uint64
	n, rest := 0, p.k
	for _, x := range p.cells {
		if x.fixed() {
			rest -= x.lo
		} else {
			open[n], offered = x, offered|x.bits
			n++
		}
	}
	switch n {
	case 0:
		return provided(rest == 0, entailed)
	case 1:
		return provided(s.fix(open[0], rest), entailed)
	case 2:
		xs := pairs(open[0].bits, bits.Reverse64(open[1].bits), rest)
		return provided(s.setBits(open[0], xs) && s.setBits(open[1], shift(bits.Reverse64(xs), rest-63)), stable)
	case 3:
		return provided(s.solveTriple(open[0], open[1], open[2], rest), stable)
	}
	return s.squeezeDistinct(open[:n], offered, rest)
}

// pairs returns the values of xs that make k with a different value of ys, which
// is given in mirror image.
func pairs(xs, mirrored uint64, k int64) uint64 {
	return xs & shift(mirrored, k-63) &^ (uint64(^k&1) << uint64(k>>1))
}

// solveTriple keeps the values with which x, y and z can differ and add up to k.
func (s *store) solveTriple(x, y, z *variable, k int64) bool {
	if y.size() < x.size() {
		x, y = y, x
	}
	if z.size() < x.size() {
		x, z = z, x
	}
	var xs, ys, zs uint64
	mirrored := bits.Reverse64(z.bits)
	for w := x.bits; w != 0; w &= w - 1 {
		v := bits.TrailingZeros64(w)
		rest := k - int64(v)
		if found := pairs(y.bits&^(w&-w), mirrored&^(1<<63>>(v&63)), rest); found != 0 {
			xs, ys, zs = xs|w&-w, ys|found, zs|shift(found, 63-rest)
		}
	}
	return s.setBits(x, xs) && s.setBits(y, ys) && s.setBits(z, bits.Reverse64(zs))
}

// squeezeDistinct narrows the bounds of cells that differ and add up to k.
//
// To find the least total, each cell in turn parks on the first free value at or
// above its minimum; the values taken do not depend on the order. Without one
// cell, the last value of its run of taken ones is free again.
func (s *store) squeezeDistinct(cells []*variable, offered uint64, k int64) outcome {
	up, down := offered, offered // the values still free
	rise, fall := k, -k
	var widest int64
	for _, x := range cells {
		above, below := up&-(x.bits&-x.bits), down&(2<<(x.hi&63)-1)
		if above == 0 || below == 0 {
			return failed
		}
		top := bits.Len64(below) - 1
		up, down = up&^(above&-above), down&^(1<<(top&63))
		rise, fall = rise-int64(bits.TrailingZeros64(above)), fall+int64(top)
		widest = max(widest, x.hi-x.lo)
	}
	if rise < 0 || fall < 0 {
		return failed
	}
	if widest <= min(rise, fall) {
		return stable
	}
	for _, x := range cells {
		above, below := up&-(x.bits&-x.bits), down&(2<<(x.hi&63)-1)
		lastUp := bits.Len64(offered&(above&-above-1)) - 1
		lastDown := bits.TrailingZeros64(offered &^ (1<<bits.Len64(below) - 1))
		if !s.setMax(x, int64(lastUp)+rise) || !s.setMin(x, int64(lastDown)-fall) {
			return failed
		}
	}
	return unstable
}
