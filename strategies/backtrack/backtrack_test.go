package backtrack_test

import (
	"testing"

	"github.com/hexagram-cp/hexagram/strategies/backtrack"
	"github.com/hexagram-cp/hexagram/strategies/strategytest"
)

func TestContract(t *testing.T) {
	for name, search := range map[string]backtrack.Search{
		"auto":        backtrack.Auto,
		"propagation": backtrack.Propagation,
		"plan":        backtrack.Plan,
		"packed":      backtrack.Packed,
	} {
		t.Run(name, func(t *testing.T) {
			if err := strategytest.Check(t.Context(), backtrack.New(backtrack.WithSearch(search)), strategytest.Options{}); err != nil {
				t.Fatal(err)
			}
		})
	}
}
