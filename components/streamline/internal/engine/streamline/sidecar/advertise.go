package sidecar

import (
	"net"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// withAdvertisedAddress handles the three requests whose responses hold the broker's address. The broker always
// advertises 127.0.0.1:9092, so the sidecar replaces that with an address that the client can reach.
func (c *connection) withAdvertisedAddress(request kmsg.Request) (kmsg.Response, error) {
	var response kmsg.Response
	var err error
	if metadata, ok := request.(*kmsg.MetadataRequest); ok {
		response, err = c.metadata(metadata)
	} else {
		response, err = kafkawire.RoundTrip[kmsg.Response](&c.upstream, request)
	}
	switch r := response.(type) {
	case *kmsg.MetadataResponse:
		for i := range r.Brokers {
			c.advertise(&r.Brokers[i].Host, &r.Brokers[i].Port)
		}
	case *kmsg.DescribeClusterResponse:
		for i := range r.Brokers {
			c.advertise(&r.Brokers[i].Host, &r.Brokers[i].Port)
		}
	case *kmsg.FindCoordinatorResponse:
		c.advertise(&r.Host, &r.Port)
		for i := range r.Coordinators {
			c.advertise(&r.Coordinators[i].Host, &r.Coordinators[i].Port)
		}
	}
	return response, err
}

// advertise replaces one address in a response, unless the broker left it empty.
func (c *connection) advertise(host *string, port *int32) {
	local, ok := c.client.LocalAddr().(*net.TCPAddr)
	if *host == "" || !ok {
		return
	}
	*host = c.advertisedHost
	*port = int32(local.Port)
	if local.IP.IsLoopback() { // The client came through kubectl port-forward.
		*host = "localhost"
	}
}
