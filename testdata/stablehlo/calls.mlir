// Custom calls, composites, tuples and bounded dimensions.
module @calls {
  func.func private @halve(%x: tensor<4x6xf32>) -> tensor<4x6xf32> {
    %two = stablehlo.constant dense<2.0> : tensor<4x6xf32>
    %0 = stablehlo.divide %x, %two : tensor<4x6xf32>
    return %0 : tensor<4x6xf32>
  }
  func.func @main(
      %x: tensor<4x6xf32>,
      %n: tensor<i32>,
      %t: tuple<tensor<2xf32>, tensor<i1>>)
      -> (tensor<3xi32>, tensor<f32>, tensor<4x6xf32>, tensor<i1>, tensor<4x?xf32, #stablehlo.bounds<?, 6>>, tensor<i32>) {
    %0:2 = stablehlo.custom_call @solve(%x, %n) {api_version = 2 : i32, backend_config = "a\22b\0A", has_side_effect = true, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>]} : (tensor<4x6xf32>, tensor<i32>) -> (tensor<4x6xf32>, tensor<3xi32>)
    %1 = stablehlo.custom_call @typed(%x) {api_version = 4 : i32, backend_config = {mode = 76 : ui8}, called_computations = [@halve]} : (tensor<4x6xf32>) -> tensor<f32>
    %2 = stablehlo.composite "my.halve" %x {composite_attributes = {fast = true}, decomposition = @halve, version = 2 : i32} : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %3 = stablehlo.get_tuple_element %t[1] : (tuple<tensor<2xf32>, tensor<i1>>) -> tensor<i1>
    %4 = stablehlo.set_dimension_size %x, %n, dim = 1 : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x?xf32, #stablehlo.bounds<?, 6>>
    %5 = stablehlo.abs %4 : tensor<4x?xf32, #stablehlo.bounds<?, 6>>
    %6:2 = stablehlo.optimization_barrier %x, %n : tensor<4x6xf32>, tensor<i32>
    return %0#1, %1, %2, %3, %5, %6#1
        : tensor<3xi32>, tensor<f32>, tensor<4x6xf32>, tensor<i1>, tensor<4x?xf32, #stablehlo.bounds<?, 6>>, tensor<i32>
  }
}
