package texttable

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	bracketed  = regexp.MustCompile(`[(\[（] *([^()\[\]\n]+?) *[)\]）]`)
	introduced = regexp.MustCompile(`(?i)(?:(?:\b|_)(?:in|are|to|as|units?|sizes?|times|(?:time)?zone)[ :=,;\t|"]+)+([^\s,;|"()\[\]]+)|(_\pL+)\b`)
	ofTheDay   = regexp.MustCompile(`_(of|in)(_the)?_day`)
	multiplier = regexp.MustCompile(`^(x?\d.*|log\d*|half|quarter|thousands?|millions?|kilo|mega|giga|milli|micro|[kmg])$`)
)

// Stated returns the phrases of free text that stand where a unit or a zone
// would: those of "(ms)", "times in ms" and "submit_ms", but not of "up to 2 ms".
func Stated(text string) (phrases []string) {
	for _, m := range slices.Concat(bracketed.FindAllStringSubmatch(text, -1), introduced.FindAllStringSubmatch(text, -1)) {
		phrases = append(phrases, strings.Join(m[1:], ""))
	}
	return phrases
}

// Of returns the size of the unit that a heading of any wording states, or 0 if
// it states none. It is not sure of "half hour", "size (Mb)" or "size (pages)".
func (u Units) Of(heading string) (size float64, sure bool) {
	multiplied := false
	for word := range strings.SplitSeq(ofTheDay.ReplaceAllString(Key(heading), ""), "_") {
		if size > 0 && word == "since" {
			break // what follows is the origin
		}
		switch next := u(word); {
		case next == 0:
			multiplied = multiplied || multiplier.MatchString(word)
		case size == 0 || size == 1: // as in "unix ms"
			size = next
		case next != 1 && next != size:
			return 0, false
		}
	}
	if size == 0 {
		m := bracketed.FindStringSubmatch(heading)
		return 0, (m == nil || zoneKey.MatchString(Key(m[1]))) && !strings.Contains(Key(heading), "_in_")
	}
	return size, !multiplied && !Bits.MatchString(heading)
}

// Title returns the lines above the header or, with no header, above the current row.
func (r *Reader) Title() string {
	line := r.headerLine
	if r.header == nil {
		line = r.Line()
	}
	lines := bytes.SplitAfterN(r.head, []byte("\n"), max(line, 1))
	return string(bytes.Join(lines[:len(lines)-1], nil))
}

// CheckTitle is for numbers that are read in units of size 1, for want of any
// other. It refuses a title that states another, which may be meant for them.
func CheckTitle(title string, kinds ...Units) error {
	for _, phrase := range Stated(title) {
		if phrase == "US" || phrase == "MS" { // a country and a company
			continue
		}
		if slices.ContainsFunc(kinds, func(u Units) bool { return u != nil && isOther(u(Key(phrase))) }) {
			return fmt.Errorf("the title gives the unit %.60q, which is not read there", phrase)
		}
	}
	return nil
}

func isOther(size float64) bool { return size != 0 && size != 1 }

// OtherUnit is for a row of words above fields that are known by position, and
// are in units of size 1. It returns the first whose heading says otherwise, or -1.
func (r *Reader) OtherUnit(fields []Units) int {
	for i, units := range fields {
		if units == nil || filled(r.Cells()) < len(fields) {
			continue
		}
		// Between spaces, what is not a unit may be part of a long title.
		if size, sure := units.Of(r.Text(i)); isOther(size) || !sure && (size != 0 || r.IsSeparated()) {
			return i
		}
	}
	return -1
}

// Unread returns a note of the headings other than those that were read, if there are any.
func (r *Reader) Unread(read ...string) []string {
	unread := slices.DeleteFunc(slices.Clone(r.header), func(heading string) bool { return heading == "" || slices.Contains(read, heading) })
	if len(unread) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%sthese columns are not read: %.60q", r.prefix, unread[:min(len(unread), 20)])}
}
