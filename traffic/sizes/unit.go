package sizes

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"greensim/internal/texttable"
)

// packets stands for a unit whose size a file cannot state.
const packets = 1e-9

func units(unit string) float64 {
	if slices.Contains([]string{"packets", "pkts", "segments", "mss", "mtu"}, unit) {
		return packets
	}
	return texttable.SizeUnits(unit)
}

// unitLine matches the Key of a line that gives the unit and nothing else.
var unitLine = regexp.MustCompile(`^(?:all_)?(?:(?:flow|message)_?)?(?:(?:sizes?|units?)_(?:are_)?)?(?:in_)?(\pL+)(?:_(?:cdf|probability))?$`)

// statedUnit returns the unit that the heading of the sizes gives, or else a line
// of the title, and the words that give it. One that is met in passing may be
// meant for the sizes or not.
func (t *table) statedUnit() (unit float64, words string, sure bool) {
	if unit, sure = texttable.Units(units).Of(t.sizeHeading); unit != 0 || !sure {
		return unit, t.sizeHeading, sure
	}
	for line := range strings.SplitSeq(t.title, "\n") {
		line = strings.TrimSpace(line)
		if m := unitLine.FindStringSubmatch(texttable.Key(line)); m != nil && units(m[1]) != 0 {
			if texttable.Bits.MatchString(line) || unit != 0 && unit != units(m[1]) {
				return 0, line, false
			}
			unit, words = units(m[1]), line
		} else if texttable.CheckTitle(line, units) != nil {
			return 0, line, false
		}
	}
	return unit, words, true
}

// evidentUnit returns the bytes that 1 stands for, or else 0 and what leaves that in doubt.
func (t *table) evidentUnit() (unit float64, doubt string) {
	const (
		mostPackets   = 1e6 // 1.46 GB
		fewPackets    = 10
		pFabricPacket = 1460
	)
	switch unit, words, sure := t.statedUnit(); {
	case !sure:
		return 0, fmt.Sprintf("says %.60q, which leaves the unit of its sizes unknown or in doubt: head them with one such as (kB) or (Mbit), or give the bytes that 1 stands for", words)
	case unit > packets:
		return unit, ""
	case unit == 0 && t.last().size > mostPackets:
		return 1, ""
	case t.columns == 3 && t.points[0].size >= 1 && t.points[0].size <= fewPackets:
		return pFabricPacket, ""
	case unit == packets:
		return 0, "has its sizes in packets: give a packet's data, such as 1460B"
	}
	return 0, fmt.Sprintf("has sizes up to %g, which could be bytes or packets: give 1B, or a packet's data such as 1460B", t.last().size)
}
