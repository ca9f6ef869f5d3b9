// Package dirty collects the numbers of things that have changed.
package dirty

// A Set holds numbers from 0 to below its size.
type Set struct {
	member      []bool
	list, taken []int
}

// New returns an empty set.
func New(size int) Set { return Set{member: make([]bool, size)} }

// Add puts a number in the set, unless it is there.
func (s *Set) Add(i int) {
	if !s.member[i] {
		s.member[i] = true
		s.list = append(s.list, i)
	}
}

// Take empties the set, and returns its numbers in the order in which they came.
// The slice is valid until the next call.
func (s *Set) Take() []int {
	for _, i := range s.list {
		s.member[i] = false
	}
	s.list, s.taken = s.taken[:0], s.list
	return s.taken
}
