"builtin.module"() <{sym_name = "calls"}> ({
  "func.func"() <{function_type = (tensor<4x6xf32>) -> tensor<4x6xf32>, sym_name = "halve", sym_visibility = "private"}> ({
  ^bb0(%arg3: tensor<4x6xf32>):
    %7 = "stablehlo.constant"() <{value = dense<2.000000e+00> : tensor<4x6xf32>}> : () -> tensor<4x6xf32>
    %8 = "stablehlo.divide"(%arg3, %7) : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
    "func.return"(%8) : (tensor<4x6xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>, tensor<i32>, tuple<tensor<2xf32>, tensor<i1>>) -> (tensor<3xi32>, tensor<f32>, tensor<4x6xf32>, tensor<i1>, tensor<4x?xf32, #stablehlo.bounds<?, 6>>, tensor<i32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4x6xf32>, %arg1: tensor<i32>, %arg2: tuple<tensor<2xf32>, tensor<i1>>):
    %0:2 = "stablehlo.custom_call"(%arg0, %arg1) <{api_version = 2 : i32, backend_config = "a\22b\0A", call_target_name = "solve", has_side_effect = true, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>]}> : (tensor<4x6xf32>, tensor<i32>) -> (tensor<4x6xf32>, tensor<3xi32>)
    %1 = "stablehlo.custom_call"(%arg0) <{api_version = 4 : i32, backend_config = {mode = 76 : ui8}, call_target_name = "typed", called_computations = [@halve]}> : (tensor<4x6xf32>) -> tensor<f32>
    %2 = "stablehlo.composite"(%arg0) <{composite_attributes = {fast = true}, decomposition = @halve, name = "my.halve", version = 2 : i32}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %3 = "stablehlo.get_tuple_element"(%arg2) <{index = 1 : i32}> : (tuple<tensor<2xf32>, tensor<i1>>) -> tensor<i1>
    %4 = "stablehlo.set_dimension_size"(%arg0, %arg1) <{dimension = 1 : i64}> : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x?xf32, #stablehlo.bounds<?, 6>>
    %5 = "stablehlo.abs"(%4) : (tensor<4x?xf32, #stablehlo.bounds<?, 6>>) -> tensor<4x?xf32, #stablehlo.bounds<?, 6>>
    %6:2 = "stablehlo.optimization_barrier"(%arg0, %arg1) : (tensor<4x6xf32>, tensor<i32>) -> (tensor<4x6xf32>, tensor<i32>)
    "func.return"(%0#1, %1, %2, %3, %5, %6#1) : (tensor<3xi32>, tensor<f32>, tensor<4x6xf32>, tensor<i1>, tensor<4x?xf32, #stablehlo.bounds<?, 6>>, tensor<i32>) -> ()
  }) : () -> ()
}) : () -> ()
