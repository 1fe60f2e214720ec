package main

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	common "go.opentelemetry.io/proto/otlp/common/v1"
	logs "go.opentelemetry.io/proto/otlp/logs/v1"
	"google.golang.org/protobuf/proto"
)

// batchLines is the size of Traefik's batches.
const batchLines = 512

// accessLine has every field of a line from Traefik 3.7. Its verbs are the duration, the count and a part of the path.
const accessLine = `{"ClientAddr":"10.42.0.1:40312","ClientHost":"10.42.0.1","ClientPort":"40312",` +
	`"ClientUsername":"-","DownstreamContentSize":512,` +
	`"DownstreamStatus":200,"Duration":%d,"KubernetesIngressName":"storefront",` +
	`"KubernetesIngressNamespace":"shop","KubernetesServiceName":"site","KubernetesServicePort":"80",` +
	`"OriginContentSize":512,"OriginDuration":1204511,"OriginStatus":200,"Overhead":61204,` +
	`"RequestAddr":"shop.example.com","RequestContentSize":0,"RequestCount":%d,"RequestHost":"shop.example.com",` +
	`"RequestMethod":"GET","RequestPath":"/orders/%d","RequestPort":"-","RequestProtocol":"HTTP/1.1",` +
	`"RequestScheme":"http","RetryAttempts":0,"RouterName":"shop-storefront@kubernetes",` +
	`"ServiceAddr":"10.42.0.9:8080","ServiceName":"shop-site-80@kubernetes","ServiceURL":"http://10.42.0.9:8080",` +
	`"StartLocal":"2026-03-02T10:00:00.123456789Z","StartUTC":"2026-03-02T10:00:00.123456789Z",` +
	`"entryPointName":"web","level":"info","msg":"","time":"2026-03-02T10:00:00Z"}` + "\n"

// writeLog plays a Traefik that is busier than a real one could be beside the officer. It writes batches of lines at a
// rate, numbered from first on, to a file or to an https URL. It prints the seconds that this took.
func writeLog(destination string, first, batches, linesPerSecond int) error {
	write, err := logWriter(destination)
	if err != nil {
		return err
	}
	began := time.Now()
	for batch := range batches {
		lines := make([]string, batchLines)
		for i := range lines {
			count := first + batch*batchLines + i
			lines[i] = fmt.Sprintf(accessLine, 1e6+count*7919%1e8, count, count*31)
		}
		if err := write(lines); err != nil {
			return err
		}
		time.Sleep(time.Until(began.Add(time.Duration((batch+1)*batchLines) * time.Second / time.Duration(linesPerSecond))))
	}
	return json.NewEncoder(os.Stdout).Encode(time.Since(began).Seconds())
}

func logWriter(destination string) (func(lines []string) error, error) {
	if strings.HasPrefix(destination, "https://") {
		return logPusher(destination)
	}
	file, err := os.OpenFile(destination, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	return func(lines []string) error {
		_, err := file.WriteString(strings.Join(lines, ""))
		return err
	}, err
}

// logPusher sends one batch at a time, as Traefik does, with the variables CA and TOKEN. Traefik repeats each field of
// a line as an attribute. Here all records have the attributes of one line, which are encoded only once.
func logPusher(url string) (func(lines []string) error, error) {
	text := func(value string) *common.AnyValue {
		return &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: value}}
	}
	var fields map[string]json.RawMessage
	err := json.Unmarshal(fmt.Appendf(nil, accessLine, 1, 1, 1), &fields)
	shared := &logs.LogRecord{}
	for key, value := range fields {
		shared.Attributes = append(shared.Attributes, &common.KeyValue{Key: key, Value: text(string(value))})
	}
	attributes, encodingErr := proto.Marshal(shared)

	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(os.Getenv("CA")))
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	return func(lines []string) error {
		scope := &logs.ScopeLogs{}
		for _, line := range lines {
			record := &logs.LogRecord{Body: text(line)}
			record.ProtoReflect().SetUnknown(attributes)
			scope.LogRecords = append(scope.LogRecords, record)
		}
		return push(client, url, &logs.LogsData{ResourceLogs: []*logs.ResourceLogs{{ScopeLogs: []*logs.ScopeLogs{scope}}}})
	}, errors.Join(err, encodingErr)
}

func push(client *http.Client, url string, batch *logs.LogsData) error {
	var body bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&body, gzip.BestSpeed) // The level is valid.
	encoded, err := proto.Marshal(batch)
	_, zipErr := zipped.Write(encoded)
	closeErr := zipped.Close()
	request, requestErr := http.NewRequest(http.MethodPost, url, &body)
	if err := errors.Join(err, zipErr, closeErr, requestErr); err != nil {
		return err
	}
	request.Header = http.Header{
		"Authorization":    {"Bearer " + os.Getenv("TOKEN")},
		"Content-Type":     {"application/x-protobuf"},
		"Content-Encoding": {"gzip"},
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", response.Status, answer)
	}
	return nil
}
