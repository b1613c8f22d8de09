package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"reflect"

	"github.com/kaitai-io/kaitai_struct_go_runtime/kaitai"
)

// The test adds a constructor for each class, since Go cannot find one by its name.
// The program's argument chooses the variant's own class, or the schema's with parameters.
var classes = map[string]func() any{}
var out = bufio.NewWriter(os.Stdout)

func must(err any) {
	if err != nil {
		panic(err)
	}
}

func dump(path string, value reflect.Value) {
	switch value.Kind() {
	case reflect.Invalid:
	case reflect.Interface:
		dump(path, value.Elem())
	case reflect.Pointer:
		if !value.IsNil() {
			dumpMembers(path, value)
		}
	case reflect.Slice:
		if data, isBytes := value.Interface().([]byte); isBytes {
			fmt.Fprintf(out, "%s x%x\n", path, data)
			return
		}
		for i := 0; i < value.Len(); i++ {
			dump(fmt.Sprint(path, ".", i), value.Index(i))
		}
	case reflect.Float32:
		fmt.Fprintln(out, path, value.Float())
	default:
		fmt.Fprintln(out, path, value)
	}
}

func dumpMembers(path string, object reflect.Value) {
	for i, field := range reflect.VisibleFields(object.Type().Elem()) {
		if field.IsExported() {
			dump(path+"."+field.Name, object.Elem().Field(i))
		}
	}
	// Instances are the methods that return a value and an error.
	for i := 0; i < object.NumMethod(); i++ {
		if method := object.Method(i); method.Type().NumOut() == 2 {
			results := method.Call(nil)
			must(results[1].Interface())
			dump(path+"."+object.Type().Method(i).Name, results[0])
		}
	}
}

func main() {
	defer out.Flush()
	var name, file string
	for count, _ := fmt.Scan(&name, &file); count == 2; count, _ = fmt.Scan(&name, &file) {
		data, err := os.ReadFile(file)
		must(err)
		root := reflect.ValueOf(classes[os.Args[1]+" "+name]())
		stream := reflect.ValueOf(kaitai.NewStream(bytes.NewReader(data)))
		must(root.MethodByName("Read").Call([]reflect.Value{stream, root, root})[0].Interface())
		dump("", root)
		fmt.Fprintln(out)
	}
}
