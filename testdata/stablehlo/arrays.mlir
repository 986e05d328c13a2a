// Elementwise operations, and those that rearrange arrays.
module @arrays {
  func.func @main(
      %x: tensor<4x6xf32>,
      %v: tensor<6xf32>,
      %i: tensor<i32>,
      %k: tensor<3x1xi32>,
      %z: tensor<8xcomplex<f32>>,
      %s: tensor<f32>,
      %w: tensor<1x6xf32>,
      %n: tensor<4x6xui8>)
      -> (tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<5x2x6xf32>, tensor<6x4xf32>, tensor<2x5xf32>, tensor<10xf32>, tensor<5x6xf32>, tensor<4x6xf32>, tensor<6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<8xcomplex<f32>>, tensor<6xcomplex<f32>>, tensor<6x4xui8>, tensor<4x6xui8>, tensor<4x6xf8E4M3FN>, tensor<7xi64>, tensor<4x6xui8>, tensor<4x2xi32>, tensor<6xf32>, tensor<6xf32>) {
    %0 = stablehlo.exponential_minus_one %x : tensor<4x6xf32>
    %1 = stablehlo.compare LT, %x, %0, TOTALORDER : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
    %2 = stablehlo.select %1, %x, %0 : tensor<4x6xi1>, tensor<4x6xf32>
    %3 = stablehlo.clamp %s, %x, %0 : (tensor<f32>, tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
    %4 = stablehlo.broadcast_in_dim %w, dims = [0, 2] : (tensor<1x6xf32>) -> tensor<5x2x6xf32>
    %5 = stablehlo.transpose %x, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %6 = stablehlo.slice %x [1:4:2, 0:5] : (tensor<4x6xf32>) -> tensor<2x5xf32>
    %7 = stablehlo.pad %v, %s, low = [1], high = [-2], interior = [1] : (tensor<6xf32>, tensor<f32>) -> tensor<10xf32>
    %8 = stablehlo.concatenate %x, %w, dim = 0 : (tensor<4x6xf32>, tensor<1x6xf32>) -> tensor<5x6xf32>
    %9 = stablehlo.reverse %x, dims = [1] : tensor<4x6xf32>
    %10 = stablehlo.dynamic_slice %v, %i, sizes = [2] : (tensor<6xf32>, tensor<i32>) -> tensor<2xf32>
    %11 = stablehlo.dynamic_update_slice %v, %10, %i : (tensor<6xf32>, tensor<2xf32>, tensor<i32>) -> tensor<6xf32>
    %12 = "stablehlo.gather"(%x, %k) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
    %13 = "stablehlo.scatter"(%x, %k, %12) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %c = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %c : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<3x1xi32>, tensor<3x6xf32>) -> tensor<4x6xf32>
    %14 = stablehlo.reduce_precision %x, format = e5m10 : tensor<4x6xf32>
    %15 = stablehlo.fft %z, type = IFFT, length = [8] : (tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>>
    %16 = stablehlo.complex %v, %v : tensor<6xcomplex<f32>>
    %17 = stablehlo.bitcast_convert %v : (tensor<6xf32>) -> tensor<6x4xui8>
    %18 = stablehlo.shift_right_logical %n, %n : tensor<4x6xui8>
    %19 = stablehlo.convert %x : (tensor<4x6xf32>) -> tensor<4x6xf8E4M3FN>
    %20 = stablehlo.iota dim = 0 : tensor<7xi64>
    %21:2 = "stablehlo.sort"(%x, %n) <{dimension = -1 : i64, is_stable = true}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>, %p: tensor<ui8>, %q: tensor<ui8>):
        %c = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %c : tensor<i1>
    }) : (tensor<4x6xf32>, tensor<4x6xui8>) -> (tensor<4x6xf32>, tensor<4x6xui8>)
    %values, %indices = chlo.top_k(%x, k = 2) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi32>)
    %22 = chlo.erf %v : tensor<6xf32> -> tensor<6xf32>
    %23 = stablehlo.exponential %v {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<6xf32>
    return %0, %2, %3, %4, %5, %6, %7, %8, %9, %11, %13, %14, %15, %16, %17, %18, %19, %20, %21#1, %indices, %22, %23
        : tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<5x2x6xf32>, tensor<6x4xf32>, tensor<2x5xf32>, tensor<10xf32>, tensor<5x6xf32>, tensor<4x6xf32>, tensor<6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<8xcomplex<f32>>, tensor<6xcomplex<f32>>, tensor<6x4xui8>, tensor<4x6xui8>, tensor<4x6xf8E4M3FN>, tensor<7xi64>, tensor<4x6xui8>, tensor<4x2xi32>, tensor<6xf32>, tensor<6xf32>
  }
}
