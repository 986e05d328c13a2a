// Products, windows and factorisations.
module @products {
  func.func @main(
      %a: tensor<2x3x4xbf16>,
      %b: tensor<2x4x5xbf16>,
      %m: tensor<4x4xf32>,
      %x: tensor<1x8x8x4xf32>,
      %k: tensor<3x3x2x6xf32>,
      %g: tensor<1x4x4x4xf32>,
      %c: tensor<4xf32>)
      -> (tensor<2x3x5xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<1x6x4x6xf32>, tensor<1x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<1x4x4x4xf32>, tensor<1x8x8x4xf32>, tensor<4x4xf32>, tensor<1x4x4x4xf32>) {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, HIGHEST] : (tensor<2x3x4xbf16>, tensor<2x4x5xbf16>) -> tensor<2x3x5xf32>
    %1 = stablehlo.dot_general %m, %m, contracting_dims = [0] x [1], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = stablehlo.dot %m, %c : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %3 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[1, 0], [0, 2]], rhs_dilate = [1, 2]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x4x6xf32>
    %4 = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [1, 2] : (tensor<1x8x8x4xf32>, tensor<f32>) -> tensor<1x4xf32>
    %5:2 = stablehlo.reduce(%m init: %zero), (%1 init: %zero) across dimensions = [1] : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<f32>, tensor<f32>) -> (tensor<4xf32>, tensor<4xf32>)
     reducer(%p: tensor<f32>, %r: tensor<f32>) (%q: tensor<f32>, %s: tensor<f32>) {
      %sum = stablehlo.add %p, %r : tensor<f32>
      %least = stablehlo.minimum %q, %s : tensor<f32>
      stablehlo.return %sum, %least : tensor<f32>, tensor<f32>
    }
    %6 = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
      ^bb0(%p: tensor<f32>, %q: tensor<f32>):
        %sum = stablehlo.add %p, %q : tensor<f32>
        stablehlo.return %sum : tensor<f32>
    }) : (tensor<1x8x8x4xf32>, tensor<f32>) -> tensor<1x4x4x4xf32>
    %7 = "stablehlo.select_and_scatter"(%x, %g, %zero) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
      ^bb0(%p: tensor<f32>, %q: tensor<f32>):
        %more = stablehlo.compare GE, %p, %q : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
    }, {
      ^bb0(%p: tensor<f32>, %q: tensor<f32>):
        %sum = stablehlo.add %p, %q : tensor<f32>
        stablehlo.return %sum : tensor<f32>
    }) : (tensor<1x8x8x4xf32>, tensor<1x4x4x4xf32>, tensor<f32>) -> tensor<1x8x8x4xf32>
    %8 = stablehlo.cholesky %m, lower = true : tensor<4x4xf32>
    %9 = "stablehlo.triangular_solve"(%8, %m) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = "stablehlo.batch_norm_inference"(%g, %c, %c, %c, %c) <{epsilon = 1.0e-03 : f32, feature_index = 3 : i64}> : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>
    return %0, %1, %2, %3, %4, %5#0, %5#1, %6, %7, %9, %10
        : tensor<2x3x5xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<1x6x4x6xf32>, tensor<1x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<1x4x4x4xf32>, tensor<1x8x8x4xf32>, tensor<4x4xf32>, tensor<1x4x4x4xf32>
  }
}
