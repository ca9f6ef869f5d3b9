// Package sizes reads the flow-size distributions that papers publish.
package sizes

import (
	"math"
	"math/rand/v2"
	"sort"

	"greensim/sim"
)

// The ways to read a distribution between its points.
const (
	// Lines spreads the probability evenly over the sizes between two points.
	Lines = "lines"
	// Steps uses only the sizes that are listed.
	Steps = "steps"
)

// A Distribution is a cumulative distribution of sizes.
type Distribution struct {
	points  []point
	unit    float64 // bytes
	reading string
}

type point struct {
	size  float64 // in the file's unit
	share float64 // of flows no larger than that
}

// Mean returns the mean size in bytes.
func (d *Distribution) Mean() float64 { return mean(d.points, d.reading) * d.unit }

func mean(points []point, reading string) (sum float64) {
	before := point{size: points[0].size}
	for _, p := range points {
		size := p.size
		if reading == Lines {
			size = (before.size + p.size) / 2
		}
		sum += size * (p.share - before.share)
		before = p
	}
	return sum
}

// Draw returns a random size of at least one byte.
func (d *Distribution) Draw(random *rand.Rand) sim.Bytes {
	share := random.Float64()
	i := sort.Search(len(d.points), func(i int) bool { return d.points[i].share > share })
	size := d.points[i].size
	if d.reading == Lines && i > 0 {
		low, high := d.points[i-1], d.points[i]
		size = low.size + (high.size-low.size)*(share-low.share)/(high.share-low.share)
	}
	return max(1, sim.Bytes(math.Round(size*d.unit)))
}
