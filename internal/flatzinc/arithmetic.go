package flatzinc

import (
	"math"
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
)

func finite(v int64) bool { return -infinity < v && v < infinity }

func abs(v int64) int64 { return max(v, -v) }

// mulAdd returns a*b + c, and whether that fits an int64 and can be negated.
func mulAdd(a, b, c int64) (int64, bool) {
	high, low := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	if high != 0 || low > math.MaxInt64 {
		return 0, false
	}
	product := a * b
	if product > 0 && c > math.MaxInt64-product || product < 0 && c < -math.MaxInt64-product {
		return 0, false
	}
	return product + c, true
}

// scaled returns a*b, or the infinity of its sign if that is too large.
func scaled(a, b int64) int64 {
	if product, ok := mulAdd(a, b, 0); ok && finite(product) {
		return product
	}
	if (a < 0) != (b < 0) {
		return -infinity
	}
	return infinity
}

// floorDiv returns a/b rounded down, for b > 0.
func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// moved returns the bound v plus a small k. An infinity stays where it is.
func moved(v, k int64) int64 {
	if !finite(v) {
		return v
	}
	return min(max(v+k, -infinity), infinity)
}

// shift adds a small k to every value of d.
func shift(d model.Domain, k int64) model.Domain {
	if k == 0 {
		return d
	}
	var parts []model.Domain
	for lo, hi := range d.Intervals() {
		parts = append(parts, model.Range(moved(lo, k), moved(hi, k)))
	}
	return model.Union(parts...)
}

// isRange reports, in constant time, whether d has no holes.
func isRange(d model.Domain) bool { return d.Equal(model.Range(d.Min(), d.Max())) }

// complement returns the integers that are not in d.
func complement(d model.Domain) model.Domain {
	var gaps []model.Domain
	from := -infinity
	for lo, hi := range d.Intervals() {
		gaps, from = append(gaps, model.Range(from, lo-1)), hi+1
	}
	return model.Union(append(gaps, model.Range(from, infinity))...)
}

// intersection meets one or more domains in halves, which takes O(n log n) time
// for n intervals.
func intersection(domains []model.Domain) model.Domain {
	if half := len(domains) / 2; half > 0 {
		return intersection(domains[:half]).Intersect(intersection(domains[half:]))
	}
	return domains[0]
}
