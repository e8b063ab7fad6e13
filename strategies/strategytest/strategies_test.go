package strategytest_test

import (
	"testing"

	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/backtrack"
	"github.com/hexagram-cp/hexagram/strategies/dlx"
	"github.com/hexagram-cp/hexagram/strategies/sat"
	"github.com/hexagram-cp/hexagram/strategies/strategytest"
)

func TestOwnStrategiesPass(t *testing.T) {
	for name, strategy := range map[string]strategies.Strategy{
		"backtrack":   backtrack.New(),
		"propagation": backtrack.New(backtrack.WithSearch(backtrack.Propagation)),
		"plan":        backtrack.New(backtrack.WithSearch(backtrack.Plan)),
		"packed":      backtrack.New(backtrack.WithSearch(backtrack.Packed)),
		"sat":         sat.New(),
		"dlx":         dlx.New(),
	} {
		t.Run(name, func(t *testing.T) {
			if err := strategytest.Check(t.Context(), strategy, strategytest.Options{}); err != nil {
				t.Error(err)
			}
		})
	}
}
