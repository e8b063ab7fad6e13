package strategies

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
)

// cover counts how often the lists of clues, each on two variables, allow each pair.
func cover(lists ...[]model.Clue) map[[2]int64]int {
	times := map[[2]int64]int{}
	for _, clues := range lists {
		for x := range clues[0].Domain.All() {
			for y := range clues[1].Domain.All() {
				times[[2]int64{x, y}]++
			}
		}
	}
	return times
}

func TestBundlesCoverTheParts(t *testing.T) {
	v := model.New().Vars("v", 2, model.Range(0, 19))
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var parts [][]model.Clue
		for i := range int64(400) {
			if rng.IntN(3) > 0 {
				parts = append(parts, []model.Clue{v[0].Is(i / 20), v[1].Is(i % 20)})
			}
		}
		jobs, most := 1+rng.IntN(4), 2+rng.IntN(maxBundle)
		var joined [][]model.Clue
		left := len(parts)
		for _, b := range bundles(parts, jobs, most) {
			if b.parts != len(cover(b.clues)) || b.parts > most || b.parts > 1 && b.parts*jobs*bundlesPerJob > left {
				t.Fatalf("seed %d: %v counts as %d of the %d parts left", seed, b.clues, b.parts, left)
			}
			joined, left = append(joined, b.clues), left-b.parts
		}
		if !maps.Equal(cover(joined...), cover(parts...)) || len(joined) >= len(parts) {
			t.Fatalf("seed %d: %d parts became %v", seed, len(parts), joined)
		}
	}
}
