package mapreduce

import "slices"

// InTouch marks, among some servers, the largest set of working ones that reach
// each other, which is where a master is taken to be.
func (s *Site) InTouch(servers []int) []bool {
	var rest, largest []int // places in servers
	for place, server := range servers {
		if !s.Fleet.Servers[server].Down() {
			rest = append(rest, place)
		}
	}
	for len(rest) > len(largest) {
		var part []int
		first := s.Graph.Servers[servers[rest[0]]]
		rest = slices.DeleteFunc(rest, func(place int) bool {
			joined := s.Router.Reaches(s.Graph.Servers[servers[place]], first)
			if joined {
				part = append(part, place)
			}
			return joined
		})
		if len(part) > len(largest) {
			largest = part
		}
	}
	marks := make([]bool, len(servers))
	for _, place := range largest {
		marks[place] = true
	}
	return marks
}
